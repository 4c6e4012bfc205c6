package dev.chainstep.properties;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.invariant.Step;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a scenario or an opening works with: the lockstep, and a source of random choices. */
public final class Flow<S> implements Lockstep<S> {
    /** Ends a trace without a failure: at its length, at a known defect, or where a scenario cannot go on. */
    public static final class Ended extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Ended() {
            super(
                    "the trace ends here: it met a known defect, its limit, or an assumption that does not hold",
                    null,
                    false,
                    false);
        }
    }

    private final Lockstep<?> lockstep;
    private final Supplier<S> state;
    private final Draw draw;

    public Flow(Lockstep<S> lockstep, Draw draw) {
        this(lockstep, lockstep::state, draw);
    }

    private Flow(Lockstep<?> lockstep, Supplier<S> state, Draw draw) {
        this.lockstep = lockstep;
        this.state = state;
        this.draw = draw;
    }

    public Draw draw() {
        return draw;
    }

    @Override
    public S state() {
        return state.get();
    }

    @Override
    public long time() {
        return lockstep.time();
    }

    @Override
    @CanIgnoreReturnValue
    public Outcome perform(Operation operation) {
        return lockstep.perform(operation);
    }

    /** Performs what an Action draws now; gives the scenario up if the Action is not enabled. */
    @CanIgnoreReturnValue
    public Outcome perform(LockstepAction<S> action) {
        assume(action.enabled(state()));
        return perform(action.generate(state(), draw));
    }

    @Override
    public boolean comparesWithModel() {
        return lockstep.comparesWithModel();
    }

    @Override
    public Step observed() {
        return lockstep.observed();
    }

    /** Fails the scenario unless the condition holds. An assertion of any library does the same. */
    public void expect(boolean condition, Supplier<String> message) {
        if (!condition) {
            throw new AssertionError(message.get());
        }
    }

    /** Ends the trace quietly unless the condition holds. The scenario then counts as unchecked. */
    public void assume(boolean condition) {
        if (!condition) {
            throw new Ended();
        }
    }

    /** The same flow, seen through a part of its state. */
    public <T> Flow<T> through(Function<S, T> part) {
        return new Flow<>(lockstep, () -> part.apply(state()), draw);
    }
}
