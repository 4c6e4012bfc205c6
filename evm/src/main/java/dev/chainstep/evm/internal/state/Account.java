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

    Account(State state, Word address, AccountState base) {
        this.address = address;
        nonce = new Cell<>(base.nonce(), () -> state.account(address).nonce);
        balance = new Cell<>(base.balance(), () -> state.account(address).balance);
        code = new Cell<>(base.code(), () -> state.account(address).code);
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
