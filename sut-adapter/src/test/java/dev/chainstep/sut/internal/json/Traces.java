package dev.chainstep.sut.internal.json;

import com.google.common.io.Resources;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Ledger;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads whole traces of {@link Ledger}, and gives each line as it would be written again. */
public final class Traces {
    private Traces() {}

    public static String sample() throws IOException {
        return Resources.toString(Resources.getResource("samples/trace.jsonl"), StandardCharsets.UTF_8);
    }

    public static List<Value> read(byte[] bytes) {
        return read(TraceReader.open("t.jsonl", () -> new ByteArrayInputStream(bytes)));
    }

    static List<Value> read(String text) {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    static List<Value> read(TraceReader source) {
        OperationForm operations = new OperationForm(Ledger.MODEL);
        List<Value> lines = new ArrayList<>();
        try (TraceReader reader = source) {
            for (TraceHeader header = reader.nextHeader(); header != null; header = reader.nextHeader()) {
                TraceHeader current = header;
                reader.at(() -> current.config(Ledger.MODEL));
                lines.add(header.write(Ledger.MODEL));
                for (TraceStep step = reader.nextStep(operations); step != null; step = reader.nextStep(operations)) {
                    lines.add(step.write());
                }
            }
        }
        return lines;
    }

    public static byte[] write(List<Value> lines) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        lines.forEach(line -> bytes.writeBytes(JsonText.writeLine(line)));
        return bytes.toByteArray();
    }
}
