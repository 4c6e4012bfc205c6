package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a model says to an operation. A rejection is an answer like any other. */
public sealed interface Answer<S> {
    static <S> Exactly<S> ok(S next) {
        return new Exactly<>(Outcome.OK, next, null);
    }

    /** Rejected, and nothing changes. */
    static <S> Answer<S> rejected(Outcome reason) {
        return new Exactly<>(reason, null, null);
    }

    static <S> Answer<S> rejected(String reason) {
        return rejected(new Outcome(reason));
    }

    /** Rejected for any reason that the SUT gives, and nothing changes. */
    static <S> Answer<S> rejected() {
        return rejected(Outcome.REJECTED);
    }

    /** Rejected at a price, such as a nonce or a fee. */
    static <S> Answer<S> rejected(String reason, S next) {
        return new Exactly<>(new Outcome(reason), next, null);
    }

    /** Accepted, with a next state that depends on a result that the SUT picks. */
    static <S> Answer<S> okWithResult(Function<Value, S> next) {
        return new Awaiting<>(next);
    }

    /** Any of these may happen. The runner follows all that fit what the SUT shows, until later steps tell them apart. */
    @SafeVarargs
    static <S> Answer<S> anyOf(Answer<S>... allowed) {
        checkArgument(allowed.length > 0, "a model must allow some answer");
        return new AnyOf<>(ImmutableList.copyOf(allowed));
    }

    /** The operation means nothing here, as with an id outside the config. It is bad input, and no SUT sees it. */
    static <S> Answer<S> malformed(String why) {
        return new Malformed<>(why, false);
    }

    /** A precondition does not hold: the real system can never get this input now. No SUT sees it, and summaries count it. */
    static <S> Answer<S> impossible(String why) {
        return new Malformed<>(why, true);
    }

    /** Changes each next state. */
    default <T> Answer<T> map(Function<S, T> change) {
        return map(change, change);
    }

    /** Changes the next state only where the operation is accepted. */
    default Answer<S> whenOk(UnaryOperator<S> change) {
        return map(change, state -> state);
    }

    private <T> Answer<T> map(Function<S, T> accepted, Function<S, T> rejected) {
        if (this instanceof Exactly<S> exactly) {
            S next = exactly.next();
            T changed = next == null ? null : (exactly.outcome().isOk() ? accepted : rejected).apply(next);
            return new Exactly<>(exactly.outcome(), changed, exactly.result());
        } else if (this instanceof Awaiting<S> awaiting) {
            return new Awaiting<>(awaiting.next().andThen(accepted));
        } else if (this instanceof AnyOf<S> any) {
            return new AnyOf<>(
                    ImmutableList.copyOf(Lists.transform(any.allowed(), each -> each.map(accepted, rejected))));
        }
        Malformed<S> malformed = (Malformed<S>) this;
        return new Malformed<>(malformed.why(), malformed.impossible());
    }

    /** One outcome. A null {@code next} keeps the state, and a null {@code result} leaves the SUT's unchecked. */
    record Exactly<S>(
            Outcome outcome, @Nullable S next, @Nullable Value result) implements Answer<S> {
        /** The same answer, for which the SUT must return this result. */
        public Answer<S> returning(Object expected) {
            return new Exactly<>(outcome, next, Value.from(expected));
        }

        public S nextOr(S unchanged) {
            return next == null ? unchanged : next;
        }
    }

    record Awaiting<S>(Function<Value, S> next) implements Answer<S> {}

    record AnyOf<S>(ImmutableList<Answer<S>> allowed) implements Answer<S> {}

    /** Not for any SUT: {@link #malformed}, or {@link #impossible}. */
    record Malformed<S>(String why, boolean impossible) implements Answer<S> {}
}
