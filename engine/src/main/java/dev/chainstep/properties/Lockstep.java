package dev.chainstep.properties;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.invariant.Step;

/** A model and a SUT that take each step together: the state of a jqwik chain. */
public interface Lockstep<S> {
    /** The model's state. */
    S state();

    /** The slot or block now. */
    long time();

    /**
     * Sends an operation to both, compares them and checks the requirements; a failure is thrown as an {@link
     * AssertionError}. An operation that the SUT does not take, or that the model calls malformed, is left out.
     *
     * @return the model's outcome; {@link Outcome#REJECTED} if the operation was left out
     */
    @CanIgnoreReturnValue
    Outcome perform(Operation operation);

    /** The SUT's side: the latest step of the current branch, from which keys and fragments can be read. */
    Step observed();

    /** Whether a step fails by itself when the SUT answers otherwise than the model. */
    default boolean comparesWithModel() {
        return false;
    }
}
