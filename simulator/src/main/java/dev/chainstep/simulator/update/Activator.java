package dev.chainstep.simulator.update;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Rejections;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.simulator.internal.node.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes approved implementations through the queue, endorsement and activation. */
final class Activator {
    /**
     * An approved implementation.
     *
     * @param protocol null for the other kinds
     * @param candidacy how many times it has been promoted
     * @param lagEnd the end of the safety lag of its latest candidacy
     */
    private record Row(long id, Kind.@Nullable Protocol protocol, Status phase, int candidacy, long lagEnd) {
        Kind.Protocol terms() {
            return requireNonNull(protocol);
        }

        long version() {
            return terms().version().value();
        }

        long parentVersion() {
            return terms().supersedesVersion().value();
        }

        long parent() {
            return terms().supersedes().value();
        }
    }

    private record Candidacy(long id, int number) {}

    private static final Row GENESIS = new Row(0, Kind.Protocol.of(0, 0, 0), Status.ACTIVATED, 0, 0);

    private final Host host;
    private final StakeBook stake;
    private final long window;
    private final long epoch;

    private final Table<Row> rows;
    private final Map<Candidacy, Table<Long>> endorsements = new HashMap<>();

    // In memory only: the rows by phase.

    private IdMap<Row> queue = IdMap.empty();
    private Row current = GENESIS;
    private @Nullable Row candidate;
    private @Nullable Row scheduled;

    Activator(Host host, StakeBook stake) {
        this.host = host;
        this.stake = stake;
        window = host.config().stabilityWindow();
        epoch = host.config().slotsPerEpoch();
        rows = new Table<>(host.journal(), this::reindex);
    }

    Outcome endorse(Endorse endorse, long now) {
        if (candidate == null || candidate.version() != endorse.version().value()) {
            return Rejections.NOT_A_CANDIDATE;
        }
        Table<Long> slots = endorsementsOf(candidate);
        if (slots.get(endorse.endorser().value()) == null) {
            slots.put(endorse.endorser().value(), now);
        }
        return Outcome.OK;
    }

    /** The next slot at which {@link #onSlot} has work of its own. */
    long wakeAfter(long now) {
        if (candidate != null) {
            return epochAfter(now + window) - window;
        } else if (scheduled != null) {
            return epochAfter(now);
        }
        return nextInLine() == null ? Long.MAX_VALUE : now + 1;
    }

    void onSlot(long now, List<RevealImpl> approved) {
        if (scheduled != null && epochAfter(now - 1) == now) {
            activate(scheduled);
        }
        if (candidate != null && epochAfter(now) - now == window) {
            tally(candidate, now);
        }
        promote(now);
        if (!approved.isEmpty()) {
            admitAll(approved, now);
        }
    }

    private void admitAll(List<RevealImpl> approved, long now) {
        approved.sort(Comparator.comparingLong(impl -> -impl.impl().value()));
        for (RevealImpl impl : approved) {
            admit(impl, now);
        }
        for (RevealImpl impl : approved) {
            if (impl.kind() instanceof Kind.Cancellation cancellation) {
                cancellation.cancels().forEach(this::cancel);
            }
        }
    }

    @Nullable
    Status phase(long id) {
        Row row = rows.get(id);
        return row == null ? null : row.phase;
    }

    long currentId() {
        return current.id;
    }

    long currentVersion() {
        return current.version();
    }

    @Nullable
    Long safetyLagEnd() {
        return candidate == null ? null : candidate.lagEnd;
    }

    void reload(long now) {
        queue = IdMap.empty();
        current = GENESIS;
        candidate = null;
        scheduled = null;
        rows.forEach((id, row) -> place(row, row));
        if (host.has(Fault.RESTART_FORGETS_QUEUE)) {
            queue = IdMap.empty();
        }
        if (candidate != null && host.has(Fault.RESTART_LOSES_LATE_ENDORSEMENTS)) {
            Table<Long> slots = endorsementsOf(candidate);
            slots.forEach((who, slot) -> slots.put(who, now - slot < window ? null : slot));
        }
    }

    private void activate(Row next) {
        if (current.id != GENESIS.id) {
            move(current, Status.UNSUPPORTED);
        }
        move(next, Status.ACTIVATED);
        for (Row waiting : queue.values()) {
            boolean spared = waiting.parent() == next.id && host.has(Fault.STALE_QUEUE_ENTRY);
            if (isObsolete(waiting, waiting.parent() == next.id) && !spared) {
                move(waiting, Status.UNSUPPORTED);
            }
        }
    }

    private void tally(Row row, long now) {
        long cutoff = host.has(Fault.CUTOFF_IGNORED) ? now : now - window;
        long endorsed = endorsementsOf(row).sum((who, slot) -> slot < cutoff ? stake.of(who) : 0);
        boolean last = row.lagEnd == now + window;
        long needed = last && !host.has(Fault.NO_FINAL_THRESHOLD) ? stake.finalThreshold() : stake.threshold();
        if (endorsed >= needed && (endorsed > 0 || host.has(Fault.ZERO_STAKE_ACTIVATION))) {
            move(row, Status.SCHEDULED);
        } else if (last) {
            move(row, Status.ACTIVATION_EXPIRED);
        }
    }

    private void promote(long now) {
        Row next = candidate == null && scheduled == null ? nextInLine() : null;
        if (next != null) {
            rows.put(
                    next.id,
                    new Row(
                            next.id,
                            next.protocol,
                            Status.BEING_ENDORSED,
                            next.candidacy + 1,
                            epochAfter(now) + epoch));
        }
    }

    private @Nullable Row nextInLine() {
        if (queue.isEmpty()) {
            return null;
        }
        Row head = queue.valueAt(host.has(Fault.PRIORITY_INVERTED) ? queue.size() - 1 : 0);
        return head.parentVersion() == current.version() && namesCurrentId(head) ? head : null;
    }

    private void admit(RevealImpl impl, long now) {
        long id = impl.impl().value();
        if (!(impl.kind() instanceof Kind.Protocol protocol)) {
            rows.put(id, new Row(id, null, Status.APPLIED, 0, 0));
            return;
        }
        Row row = new Row(id, protocol, Status.QUEUED, 0, 0);
        if (isObsolete(row, namesCurrentId(row)) || (scheduled != null && row.parentVersion() < scheduled.version())) {
            move(row, Status.UNSUPPORTED);
            return;
        }
        Row rival = queue.get(row.version());
        if (rival != null) {
            move(rival, Status.CANCELED);
        }
        if (candidate != null && candidate.version() >= row.version()) {
            move(candidate, candidate.version() == row.version() ? Status.CANCELED : Status.QUEUED);
        }
        rows.put(id, row);
        promote(now);
    }

    private void cancel(ImplId id) {
        Row row = rows.get(id.value());
        if (row != null && (row.phase == Status.QUEUED || row.phase == Status.BEING_ENDORSED)) {
            move(row, Status.CANCELED);
        }
    }

    private boolean namesCurrentId(Row row) {
        return row.parent() == current.id || host.has(Fault.WRONG_PREDECESSOR_ACCEPTED);
    }

    private boolean isObsolete(Row row, boolean namesCurrentId) {
        return row.parentVersion() == current.version() ? !namesCurrentId : row.parentVersion() < current.version();
    }

    private long epochAfter(long slot) {
        long start = host.config().startSlot();
        return start + ((slot - start) / epoch + 1) * epoch;
    }

    private Table<Long> endorsementsOf(Row row) {
        return endorsements.computeIfAbsent(
                new Candidacy(row.id, row.candidacy),
                first -> new Table<>(host.journalUnless(Fault.ROLLBACK_KEEPS_ENDORSEMENT)));
    }

    private void move(Row row, Status phase) {
        rows.put(row.id, new Row(row.id, row.protocol, phase, row.candidacy, row.lagEnd));
    }

    /** Keeps memory in line with a row that was written, or whose write was undone. */
    private void reindex(long id, @Nullable Row old, @Nullable Row row) {
        host.touch().accept(UpdateKeys.IMPL.key(id));

        if (old != null) {
            place(old, null);
        }
        if (row != null) {
            place(row, row);
        }
    }

    /** Fills or empties the place in memory that a row's phase gives it. */
    private void place(Row row, @Nullable Row occupant) {
        switch (row.phase) {
            case QUEUED -> queue = occupant == null ? queue.remove(row.version()) : queue.put(row.version(), occupant);
            case SCHEDULED -> scheduled = occupant;
            case BEING_ENDORSED -> {
                candidate = occupant;
                host.touch().accept(UpdateKeys.SAFETY_LAG_END);
            }
            case ACTIVATED -> {
                current = occupant == null ? GENESIS : occupant;
                host.touch().accept(UpdateKeys.PROTOCOL);
                host.touch().accept(UpdateKeys.VERSION);
            }
            default -> {}
        }
    }
}
