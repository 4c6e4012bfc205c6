package dev.chainstep.sut.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Value;
import io.vavr.control.Try;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LineParserTest {
    private static Object resultOf(Supplier<Value> read) {
        return Try.<Object>of(read::get)
                .recover(IllegalArgumentException.class, Throwable::getMessage)
                .get();
    }

    @Test
    void eachLineReadsAsItWouldAloneWhateverCameBefore() {
        List<String> lines = List.of(
                "{\"a\":1}",
                "{\"a\":1}\r",
                " {\"a\": [1, \"é\"]} ",
                "{\"a\":1}{\"b\":2}",
                "{\"a\":1} x",
                "{\"a\":",
                "1}",
                "{\"a\":1,\"a\":2}",
                "{\"a\":0.5}",
                "{\"meta\":{\"t\":0.5}}",
                "",
                "{}",
                "{\"long\":\"" + "x".repeat(7_989) + "\"}x");
        for (String earlier : lines) {
            for (String line : lines) {
                LineParser parser = new LineParser();
                Object unused = resultOf(() -> parser.parse(earlier.getBytes(StandardCharsets.UTF_8)));
                assertThat(resultOf(() -> parser.parse(line.getBytes(StandardCharsets.UTF_8))))
                        .as("%s after %s", line, earlier)
                        .isEqualTo(resultOf(() -> JsonText.parse(line)));
            }
        }
    }
}
