package dev.chainstep.sut;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import org.jspecify.annotations.Nullable;

/**
 * A SUT's answer to one operation.
 *
 * @param changes what the step changed (fast); it may name keys that kept their value
 * @param state the whole observation (easy). With neither this nor changes, the runner calls {@link Sut#observe}
 * @param result a value that the SUT returned, such as an id that it picked
 */
public record Reply(
        Outcome outcome,
        @Nullable Observation changes,
        @Nullable Observation state,
        @Nullable Value result) {
    public static Reply ok() {
        return of(Outcome.OK);
    }

    public static Reply rejected(String reason) {
        return of(new Outcome(reason));
    }

    /** Rejected for a reason that the SUT cannot tell. */
    public static Reply rejected() {
        return of(Outcome.REJECTED);
    }

    /** For a SUT that says only whether it accepted. */
    public static Reply okIf(boolean accepted) {
        return accepted ? ok() : rejected();
    }

    public static Reply of(Outcome outcome) {
        return new Reply(outcome, null, null, null);
    }

    public Reply withChanges(Observation changed) {
        return new Reply(outcome, changed, null, result);
    }

    public Reply withState(Observation whole) {
        return new Reply(outcome, null, whole, result);
    }

    /** Takes anything that {@link Value#from} does. */
    public Reply withResult(Object returned) {
        return new Reply(outcome, changes, state, Value.from(returned));
    }
}
