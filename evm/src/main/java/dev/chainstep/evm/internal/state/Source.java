package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.word.Word;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What a {@link State} holds before anything is written. Its answers never change. By default it is empty. */
public interface Source {
    Source EMPTY = new Source() {};

    /** Its storage is ignored. */
    default AccountState account(Word address) {
        return AccountState.ABSENT;
    }

    /** Asked only of accounts that have code or a nonce in this source. */
    default Word slot(Word address, Word key) {
        return Word.ZERO;
    }

    /** False if the slot is better asked for together with others. */
    default boolean isAtHand(Place slot) {
        return true;
    }

    /** Gets slots that are about to be asked for. */
    default void fetch(List<Place> slots) {}

    /** A block that was never mined has the hash that Ethereum's tests and anvil make up for it. */
    default Word blockHash(long number) {
        return Keccak.of(Long.toString(number).getBytes(StandardCharsets.US_ASCII));
    }
}
