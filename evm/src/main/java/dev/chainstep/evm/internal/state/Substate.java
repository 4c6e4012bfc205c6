package dev.chainstep.evm.internal.state;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What lasts for one transaction: warmth, transient storage, logs, the refund, and accounts made or destroyed. */
public final class Substate {
    /** What a frame that fails goes back to. */
    public record Checkpoint(Mark mark, int undoable, long refund) {}

    private final State state;
    private final long transaction;
    private final List<Runnable> undo = new ArrayList<>();
    private final Map<Place, Word> transients = new HashMap<>();
    private final List<Log> logs = new ArrayList<>();
    private final List<Account> destroyed = new ArrayList<>();
    private long refund;

    Substate(State state, long transaction) {
        this.state = state;
        this.transaction = transaction;
    }

    public Checkpoint checkpoint() {
        return new Checkpoint(state.mark(), undo.size(), refund);
    }

    public void revertTo(Checkpoint checkpoint) {
        state.restore(checkpoint.mark);
        while (undo.size() > checkpoint.undoable) {
            undo.remove(undo.size() - 1).run();
        }
        refund = checkpoint.refund;
    }

    /** Tells whether it was cold. */
    @CanIgnoreReturnValue
    public boolean warm(Account account) {
        if (account.warmIn == transaction) {
            return false;
        }
        account.warmIn = transaction;
        undo.add(() -> account.warmIn = 0);
        return true;
    }

    /** Tells whether it was cold. A cold slot has not been written, so this is when its original value is known. */
    @CanIgnoreReturnValue
    public boolean warm(Cell<Word> slot) {
        if (slot.warmIn == transaction) {
            return false;
        }
        slot.warmIn = transaction;
        slot.original = slot.value;
        undo.add(() -> slot.warmIn = 0);
        return true;
    }

    public Word transientAt(Word address, Word key) {
        return transients.getOrDefault(new Place(Place.Kind.SLOT, address, key), Word.ZERO);
    }

    public void setTransient(Word address, Word key, Word value) {
        Place place = new Place(Place.Kind.SLOT, address, key);
        Word before = transientAt(address, key);
        transients.put(place, value);
        undo.add(() -> transients.put(place, before));
    }

    public void log(Log log) {
        append(logs, log);
    }

    public List<Log> logs() {
        return logs;
    }

    public void addRefund(long gas) {
        refund += gas;
    }

    public long refund() {
        return refund;
    }

    public void markCreated(Account account) {
        account.createdIn = transaction;
    }

    public boolean wasCreated(Account account) {
        return account.createdIn == transaction;
    }

    public void destroyAtEnd(Account account) {
        append(destroyed, account);
    }

    public void end() {
        destroyed.forEach(state::destroy);
    }

    private <T> void append(List<T> list, T item) {
        list.add(item);
        undo.add(() -> list.remove(list.size() - 1));
    }
}
