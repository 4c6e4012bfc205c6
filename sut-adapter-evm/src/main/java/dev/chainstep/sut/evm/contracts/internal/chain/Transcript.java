package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a testbed was sent in one trace. */
public final class Transcript {
    public sealed interface Entry {}

    /** @param wording knows the contracts that were there after it */
    public record Sent(Invocation call, Effect effect, Wording wording) implements Entry {
        /** The call, and below it what came of it. */
        Stream<String> lines() {
            Value result = wording.result(call, effect);
            return Stream.concat(
                    Stream.of(call.from() + ": " + wording.call(call) + (result == null ? "" : " -> " + result)),
                    wording.details(call, effect).stream().map(line -> "    " + line));
        }
    }

    /** The present after time has passed. */
    public record Passed(long timestamp, long block) implements Entry {}

    private final List<Entry> entries = new ArrayList<>();

    public void clear() {
        entries.clear();
    }

    public void add(Entry entry) {
        entries.add(entry);
    }

    public List<Entry> entries() {
        return entries;
    }

    @Override
    public String toString() {
        return entries.stream()
                .flatMap(entry -> entry instanceof Passed now
                        ? Stream.of("block " + now.block() + ", timestamp " + now.timestamp())
                        : ((Sent) entry).lines())
                .collect(Collectors.joining("\n"));
    }
}
