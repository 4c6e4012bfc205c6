package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Id;
import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.properties.invariant.Transition;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of an observation, which a faulty SUT may have made anything. */
final class Readings {
    private static final int[] NOBODY = {};

    private Readings() {}

    /** An amount; absence is 0. */
    static BigInteger amount(@Nullable Value value) {
        return value == null ? BigInteger.ZERO : value.asBigInteger();
    }

    /** A list of operator or quorum numbers; absence is the empty list. */
    static int[] numbers(@Nullable Value value) {
        if (value == null) {
            return NOBODY;
        }
        List<Value> items = value.asList();
        int[] numbers = new int[items.size()];
        for (int i = 0; i < numbers.length; i++) {
            long number = items.get(i).asLong();
            if (number < 0 || number >= QuorumConfig.MAX_OPERATORS) {
                throw new WrongValueException("a list of operator or quorum numbers", value);
            }
            numbers[i] = (int) number;
        }
        return numbers;
    }

    static BitSet set(int[] numbers) {
        BitSet set = new BitSet();
        for (int number : numbers) {
            set.set(number);
        }
        return set;
    }

    static BitSet set(List<? extends Id> ids) {
        BitSet set = new BitSet();
        ids.forEach(id -> set.set((int) id.value()));
        return set;
    }

    /** The numbers that are in a list on only one side of a transition. */
    static BitSet movers(Transition transition) {
        BitSet movers = set(numbers(transition.from()));
        movers.xor(set(numbers(transition.to())));
        return movers;
    }

    static void forEach(BitSet set, java.util.function.IntConsumer visitor) {
        for (int number = set.nextSetBit(0); number >= 0; number = set.nextSetBit(number + 1)) {
            visitor.accept(number);
        }
    }
}
