package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.sut.evm.contracts.internal.build.Place;
import org.jspecify.annotations.Nullable;

/**
 * A failed assert, or a property that reverted or returned false.
 *
 * @param call the step's own call, or that of the invariant that was asked after it
 */
public record Violation(Invocation call, Effect effect) {
    /** It names the place, so that each is a failure of its own. */
    public String property() {
        Stop stop = stop();
        if (stop == null) {
            return call.endpoint().name();
        }
        return (call.endpoint().isInvariant() ? call.endpoint().name() : "assert") + " at " + stop.where();
    }

    public String statement() {
        return call.endpoint().isProperty()
                ? call.endpoint().name() + " holds between any two calls."
                : "No assert fails.";
    }

    public String message(Wording wording) {
        Stop stop = stop();
        String what = call.to() + "." + call.endpoint().member().name();
        if (stop == null) {
            return what + " returned false.";
        }
        String line = stop.place().map(Place::lineText).orElse("");
        return (stop.isAssert()
                        ? "An assert failed in a call of " + what
                        : what + " reverted with " + wording.error(effect))
                + (line.isEmpty() ? "." : ":\n    " + line);
    }

    private @Nullable Stop stop() {
        return effect.failedAssert() != null ? effect.failedAssert() : effect.stop();
    }
}
