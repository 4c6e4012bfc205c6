package dev.chainstep.sut.evm.contracts.internal.world;

import com.google.common.collect.ImmutableList;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import java.math.BigInteger;
import java.util.List;

/**
 * What a trace has shown that no guess or comparison leads to. Later steps choose among it by position, so that they
 * still fit when an earlier step is changed and its hashes with it.
 *
 * @param handles the ids and hashes that were returned, emitted or used as keys
 * @param calls the accepted calls whose arguments others may have to repeat
 */
record Memory(List<Handle> handles, List<Invocation> calls) {
    static final Memory EMPTY = new Memory(List.of(), List.of());

    private static final int MOST = 24;

    /** @param name as in {@link Slot#poolOf} */
    record Handle(String name, BigInteger value) {}

    /** Whether about half of a word's bits are set, and its first and last bytes are in use. */
    static boolean isHash(Word word) {
        return word.bitLength() > 232 && word.w0() != 0 && Math.abs(word.bitCount() - Word.BITS / 2) < 40;
    }

    /** A value that is known keeps its first name. */
    Memory with(String name, BigInteger value) {
        for (Handle handle : handles) {
            if (handle.value().equals(value)) {
                return this;
            }
        }
        return new Memory(appended(handles, new Handle(name, value)), calls);
    }

    Memory with(Invocation call) {
        return new Memory(handles, appended(calls, call));
    }

    private static <T> List<T> appended(List<T> items, T item) {
        return ImmutableList.<T>builderWithExpectedSize(items.size() + 1)
                .addAll(items.subList(items.size() < MOST ? 0 : 1, items.size()))
                .add(item)
                .build();
    }
}
