package dev.chainstep.sut.process;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.Traces;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** For Jazzer: whatever the bytes, the readers give a result or their one kind of complaint. */
public final class ReadersFuzzTarget {
    private ReadersFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        readAsTrace(input);
        for (Function<Value, ?> reader :
                List.<Function<Value, ?>>of(Replies::readStarted, Replies::readStep, Replies::readObserved)) {
            try {
                requireNonNull(reader.apply(JsonText.parse(input)));
            } catch (IllegalArgumentException | SutFailure | DeclinedException expected) {
                // Each of these reaches the user as a message.
            }
        }
    }

    private static void readAsTrace(byte[] input) throws IOException {
        List<Value> lines;
        try {
            lines = Traces.read(input);
        } catch (BadInputException refusal) {
            checkState(refusal.getMessage().matches("(?s)t\\.jsonl:\\d+: .+"), "no place in: %s", refusal);
            return;
        }
        checkState(Traces.read(Traces.write(lines)).equals(lines), "what was read does not survive a round trip");
    }
}
