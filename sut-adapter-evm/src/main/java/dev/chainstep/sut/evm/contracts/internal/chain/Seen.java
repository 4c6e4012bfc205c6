package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that a client sees of a call, decoded. Two releases that do the same show the same. */
public record Seen(
        Outcome outcome,
        @Nullable Value result,
        List<String> events,
        @Nullable String error) {
    public static Seen of(Invocation call, Effect effect, Wording wording) {
        return new Seen(
                wording.outcome(effect),
                wording.result(call, effect),
                effect.receipt().logs().stream().map(wording::event).toList(),
                effect.ok() ? null : wording.error(effect));
    }
}
