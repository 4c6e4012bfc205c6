package dev.chainstep.sut.evm.internal.node;

import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A frame of anvil's call tracer, with those inside it. */
public record CallTrace(Value frame) {
    public Receipt receipt() {
        Map<String, Value> fields = frame.asObject();
        List<Log> logs = new ArrayList<>();
        addLogs(logs);
        return new Receipt(
                status(),
                Wire.bytes(fields.getOrDefault("output", Value.of("0x"))),
                Wire.word(frame.field("gasUsed")).clamped(),
                logs,
                fields.get("to") instanceof Value.Text to ? Wire.word(to) : Word.ZERO);
    }

    /** The accounts that it called, at any depth, with data that starts so. */
    public Stream<Word> calledWith(byte[] prefix) {
        return items("calls")
                .flatMap(inner -> Stream.concat(
                        inner.field("input").asText().startsWith(Wire.hex(prefix))
                                ? Stream.of(Wire.word(inner.field("to")))
                                : Stream.empty(),
                        new CallTrace(inner).calledWith(prefix)));
    }

    /** Nodes word their halts freely, so only two kinds are told apart. */
    private Status status() {
        Value error = frame.asObject().get("error");
        if (error == null) {
            return Status.SUCCESS;
        }
        String text = error.asText().toLowerCase(Locale.ROOT);
        return text.contains("revert")
                ? Status.REVERT
                : text.contains("gas") ? Status.OUT_OF_GAS : Status.INVALID_OPCODE;
    }

    /** A log's position is how many inner calls came before it. */
    private void addLogs(List<Log> logs) {
        if (status() != Status.SUCCESS) {
            return;
        }
        List<CallTrace> calls = items("calls").map(CallTrace::new).toList();
        int done = 0;
        for (Value log : items("logs").toList()) {
            for (long position = Wire.word(log.field("position")).clamped(); done < position; done++) {
                calls.get(done).addLogs(logs);
            }
            List<Word> topics =
                    new CallTrace(log).items("topics").map(Wire::word).toList();
            logs.add(new Log(Wire.word(log.field("address")), topics, Wire.bytes(log.field("data"))));
        }
        calls.subList(done, calls.size()).forEach(call -> call.addLogs(logs));
    }

    private Stream<Value> items(String name) {
        return frame.asObject().getOrDefault(name, Value.list()).asList().stream();
    }
}
