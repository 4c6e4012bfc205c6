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
 * <p>A call that carries an encoded call has that function as its theme, and so has each that goes on with its hashes
 * or arguments. Votes and delays run the same code whatever is proposed, so only the theme makes each stage new again.
 *
 * @param handles the ids and hashes that were returned, emitted or used as keys
 * @param calls the accepted calls whose arguments others may have to repeat
 */
record Memory(List<Handle> handles, List<Call> calls) {
    static final Memory EMPTY = new Memory(List.of(), List.of());

    private static final int MOST = 24;

    sealed interface Item {
        /** 0 for none. */
        int theme();
    }

    /** Its name is as {@link Slot#poolOf} gives it. It {@code isNumber} if the ABI has it as a uint256. */
    record Handle(String name, BigInteger value, boolean isNumber, int theme) implements Item {}

    record Call(Invocation call, int theme) implements Item {}

    /** Whether about half of a word's bits are set, and its first and last bytes are in use. */
    static boolean isHash(Word word) {
        return word.bitLength() > 232 && word.w0() != 0 && Math.abs(word.bitCount() - Word.BITS / 2) < 40;
    }

    /** A value that is known keeps its first name. */
    Memory with(Handle shown) {
        for (Handle handle : handles) {
            if (handle.value().equals(shown.value())) {
                return this;
            }
        }
        return new Memory(appended(handles, shown), calls);
    }

    Memory with(Call call) {
        return new Memory(handles, appended(calls, call));
    }

    private static <T> List<T> appended(List<T> items, T item) {
        return ImmutableList.<T>builderWithExpectedSize(items.size() + 1)
                .addAll(items.subList(items.size() < MOST ? 0 : 1, items.size()))
                .add(item)
                .build();
    }
}
