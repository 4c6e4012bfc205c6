package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.word.Word;
import java.util.HashMap;
import java.util.Map;

/** The cells of one address. It must not be kept from one transaction to the next. */
public final class Account {
    public final Word address;
    public final Cell<Long> nonce;
    public final Cell<Word> balance;
    public final Cell<Code> code;

    final Map<Word, Cell<Word>> slots = new HashMap<>();
    long warmIn;
    long createdIn;

    Account(Word address, AccountState base) {
        this.address = address;
        nonce = new Cell<>(Place.of(Place.Kind.NONCE, address), base.nonce());
        balance = new Cell<>(Place.of(Place.Kind.BALANCE, address), base.balance());
        code = new Cell<>(Place.of(Place.Kind.CODE, address), base.code());
    }

    boolean mayHaveStorageInSource() {
        return nonce.base != 0 || !code.base.isEmpty();
    }

    /** Drops the cells that hold what the source does, and tells whether that was all of them. */
    boolean sweep() {
        slots.values().removeIf(slot -> slot.dropped = slot.isUnchanged());
        boolean idle = slots.isEmpty() && nonce.isUnchanged() && balance.isUnchanged() && code.isUnchanged();
        nonce.dropped = balance.dropped = code.dropped = idle;
        return idle;
    }

    AccountState snapshot() {
        Map<Word, Word> storage = new HashMap<>();
        slots.forEach((key, slot) -> {
            if (!slot.value.isZero()) {
                storage.put(key, slot.value);
            }
        });
        return new AccountState(nonce.value, balance.value, code.value, storage);
    }
}
