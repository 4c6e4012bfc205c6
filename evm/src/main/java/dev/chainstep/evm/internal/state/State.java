package dev.chainstep.evm.internal.state;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The accounts and the open block, for one thread. As on every chain since the merge (EIP-7523), an empty account is
 * the same as none.
 */
public final class State {
    private static final int FEWEST_CELLS_SWEPT = 1 << 17;

    private final Source source;
    private final Guesses guesses;
    private final Map<Word, Account> accounts = new HashMap<>();
    private final Map<BlockField, Cell<Word>> block = new EnumMap<>(BlockField.class);
    private final Deque<Mark> toRedo = new ArrayDeque<>();
    private Mark head = new Mark();
    private final Footprint.Recorder recorder = new Footprint.Recorder();
    private boolean recording;
    private long cellsUntilSweep = FEWEST_CELLS_SWEPT;
    private long transactions;

    public State(Source source) {
        this.source = source;
        guesses = new Guesses(this, source);
        for (BlockField field : BlockField.values()) {
            block.put(field, new Cell<>(new Place(Place.Kind.BLOCK, Word.ZERO, Word.of(field.ordinal())), Word.ZERO));
        }
    }

    public <T> T get(Cell<T> cell) {
        if (recording) {
            recorder.note(cell, Cell.Use.VALUE);
        }
        return cell.value;
    }

    /** For code that asks only whether the value is zero, as in whether a list is empty. Other changes leave its footprint whole. */
    public Word test(Cell<Word> cell) {
        if (recording) {
            recorder.note(cell, Cell.Use.WHETHER_ZERO);
        }
        return cell.value;
    }

    public <T> void set(Cell<T> cell, T value) {
        if (!cell.value.equals(value)) {
            head = new Mark.Write<>(head, cell, value);
            cell.value = value;
        }
    }

    public Word get(BlockField field) {
        return get(cell(field));
    }

    public void set(BlockField field, Word value) {
        set(cell(field), value);
    }

    private Cell<Word> cell(BlockField field) {
        return requireNonNull(block.get(field));
    }

    public Word blockHash(long number) {
        return source.blockHash(number);
    }

    public Account account(Word address) {
        Account account = accounts.get(address);
        if (account == null) {
            account = new Account(address, source.account(address));
            accounts.put(address, account);
            cellsUntilSweep -= 3;
        }
        return account;
    }

    public Cell<Word> slot(Account account, Word key) {
        Cell<Word> slot = account.slots.get(key);
        if (slot == null) {
            Place place = new Place(Place.Kind.SLOT, account.address, key);
            slot = account.mayHaveStorageInSource() ? guesses.cellAt(place) : new Cell<>(place, Word.ZERO);
            account.slots.put(key, slot);
            cellsUntilSweep--;
        }
        return slot;
    }

    @SuppressWarnings("unchecked") // A place's kind decides the type of its value.
    <T> Cell<T> cellAt(Place place) {
        return (Cell<T>)
                switch (place.kind()) {
                    case NONCE -> account(place.address()).nonce;
                    case BALANCE -> account(place.address()).balance;
                    case CODE -> account(place.address()).code;
                    case SLOT -> slot(account(place.address()), place.key());
                    case BLOCK -> cell(BlockField.values()[(int) place.key().w0()]);
                };
    }

    public Word balance(Word address) {
        return get(account(address).balance);
    }

    public void setBalance(Word address, Word wei) {
        set(account(address).balance, wei);
    }

    public Code code(Word address) {
        return get(account(address).code);
    }

    public void setCode(Word address, Code code) {
        set(account(address).code, code);
    }

    public void credit(Account account, Word wei) {
        set(account.balance, get(account.balance).plus(wei));
    }

    public void debit(Account account, Word wei) {
        set(account.balance, get(account.balance).minus(wei));
    }

    public void incrementNonce(Account account) {
        set(account.nonce, get(account.nonce) + 1);
    }

    public boolean isEmpty(Account account) {
        return get(account.code).isEmpty()
                && get(account.nonce) == 0
                && get(account.balance).isZero();
    }

    /** Whether a creation at this address collides, by EIP-684 and EIP-7610. */
    public boolean isTaken(Account account) {
        return get(account.nonce) != 0
                || !get(account.code).isEmpty()
                || account.slots.values().stream().anyMatch(slot -> !get(slot).isZero());
    }

    /** Writes the fields of an account, and the slots that it lists. */
    public void put(Word address, AccountState fields) {
        Account account = account(address);
        set(account.nonce, fields.nonce());
        set(account.balance, fields.balance());
        set(account.code, fields.code());
        fields.storage().forEach((key, value) -> set(slot(account, key), value));
    }

    /** For an account whose storage the source does not hold. */
    void destroy(Account account) {
        put(account.address, AccountState.ABSENT);
        account.slots.values().forEach(slot -> set(slot, Word.ZERO));
    }

    /** Every account, if the source is empty. Otherwise, those parts that have been read or written of late. */
    public Map<Word, AccountState> snapshot() {
        Map<Word, AccountState> all = new TreeMap<>();
        accounts.forEach((address, account) -> all.put(address, account.snapshot()));
        all.values().removeIf(AccountState.ABSENT::equals);
        return all;
    }

    public Mark mark() {
        return head;
    }

    /** Goes to any mark of this state: earlier, later or on another branch. It costs the writes between the two. */
    public void restore(Mark mark) {
        Mark common = mark;
        while (head != common) {
            if (head.depth >= common.depth) {
                checkArgument(head.depth > 0, "a mark of another state");
                ((Mark.Write<?>) head).put(this, false);
                head = head.parent;
            } else {
                toRedo.push(common);
                common = common.parent;
            }
        }
        while (!toRedo.isEmpty()) {
            head = toRedo.pop();
            ((Mark.Write<?>) head).put(this, true);
        }
    }

    /** The values in accounts that differ from those at an earlier mark of this branch; with null, from the source's. */
    public Map<Place, Object> changesSince(@Nullable Mark earlier) {
        Map<Place, Object> before = new HashMap<>();
        for (Mark mark = head; mark != earlier && mark instanceof Mark.Write<?> write; mark = mark.parent) {
            before.put(write.cell.place, write.before);
        }
        Map<Place, Object> changes = new HashMap<>();
        before.forEach((place, old) -> {
            Object now = cellAt(place).value;
            if (place.kind() != Place.Kind.BLOCK && !now.equals(old)) {
                changes.put(place, now);
            }
        });
        return changes;
    }

    /** Does some work, undoes it, and tells what it read. */
    public Footprint footprintOf(Runnable work) {
        Mark before = head;
        Footprint footprint;
        recording = true;
        try {
            work.run();
        } finally {
            recording = false;
            restore(before);
            footprint = recorder.finish();
        }
        return footprint;
    }

    /** Does some work with fewer round trips to the source. It may be undone and done again, so it must affect only this state. */
    public <T> T inBatches(Supplier<T> work) {
        return guesses.allowedIn(work);
    }

    /** Starts a transaction. This is also when cells that were only read, or whose writes were undone, are let go. */
    public Substate begin() {
        if (cellsUntilSweep < 0) {
            accounts.values().removeIf(Account::sweep);
            long kept = accounts.values().stream()
                    .mapToLong(account -> account.slots.size() + 1)
                    .sum();
            cellsUntilSweep = Math.max(FEWEST_CELLS_SWEPT, kept);
        }
        return new Substate(this, ++transactions);
    }
}
