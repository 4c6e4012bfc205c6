package dev.chainstep.properties.unit;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Observation;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * B3, B4 and B6 on one fixture.
 *
 * <p>A restart depends only on the stores that survive and the configured count. So one run yields the stores at all
 * its crash points, each distinct one is restarted from once, and every restart is run to its end, where a tally that
 * was lost with the old unit shows. When the restarts pass through no new stores, that covers every finite series of
 * crashes. A unit on its own stores may hold more than it shows, so it really is crashed at each point.
 */
final class CrashSearch {
    private static final int NEW_MOMENTS_PER_RESTART = 4;
    private static final int SERIES = 3;

    /** Stores that a crash leaves, and a way to get there. */
    private static final class Moment {
        final Snapshot stores;
        final History before;
        final CrashPoint point;
        final int total;

        /** The counts, one bit each, with which a crash here is followed up without a change of count. */
        int restartCounts;

        /** Where the first attempt that passed here went next. Others mostly do too, which saves hashing. */
        @Nullable
        Moment next;

        Moment(Snapshot stores, History before, CrashPoint point, int total) {
            this.stores = stores;
            this.before = before;
            this.point = point;
            this.total = total;
            restartCounts = before.lastShards();
        }
    }

    private record Restart(Snapshot stores, int shards) {}

    private final Settings settings;
    private final Rig rig;
    private final Runs runs;
    private final Recovery recovery;
    private final Depth depth;
    private final Tally tally;
    private final Random random = new Random(0);
    private final Map<Snapshot, Moment> known = new LinkedHashMap<>();
    private final Set<Restart> tried = new HashSet<>();
    private final Deque<Moment> discovered = new ArrayDeque<>();
    private final Set<Integer> totals = new TreeSet<>();
    private final List<Integer> counts = new ArrayList<>();
    private int momentsLeft = 32;
    private boolean closed;

    CrashSearch(Settings settings, Rig rig, Runs runs, Depth depth, Tally tally) {
        this.settings = settings;
        this.rig = rig;
        this.runs = runs;
        recovery = new Recovery(settings, runs);
        this.depth = depth;
        this.tally = tally;
        closed = settings.canRewind();
    }

    /** B3. If it is not to be judged, the crash points are only collected. */
    boolean singleCrashes(boolean judge) {
        for (int shards : depth.crashCounts()) {
            if (!totals.add(runs.clean(shards).total())) {
                continue;
            }
            counts.add(shards);
            tally.crashCounts.add(runs.clean(shards).total());
            CleanRun clean = new CleanRun(History.clean(shards));
            runs.run(clean.history, null, clean);
            momentsLeft += clean.moments.size();
            for (Moment moment : clean.moments) {
                boolean isNew = tried.add(new Restart(moment.stores, shards));
                if (judge && (isNew || !settings.canRewind()) && !recovers(UnitProperty.B3, moment, shards)) {
                    tally.failedPoints++;
                    if (!settings.options.keepGoing()) {
                        return false;
                    }
                }
            }
            closed &= judge;
        }
        return !runs.broke(UnitProperty.B3);
    }

    /** B4. */
    boolean repeatedCrashes() {
        boolean held = exhaust(UnitProperty.B4) && (closed || series(UnitProperty.B4));
        tally.closed &= closed;
        return held;
    }

    /** B6. */
    boolean changedCounts() {
        discovered.clear();
        discovered.addAll(known.values());
        return exhaust(UnitProperty.B6) && series(UnitProperty.B6);
    }

    private boolean exhaust(UnitProperty property) {
        for (int turn = 0; !discovered.isEmpty(); turn++) {
            Moment moment = discovered.remove();
            for (int shards : restartCounts(property, moment, turn)) {
                if (tried.add(new Restart(moment.stores, shards))) {
                    tally.changedRestarts += shards == moment.before.lastShards() ? 0 : 1;
                    if (!recovers(property, moment, shards)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private List<Integer> restartCounts(UnitProperty property, Moment moment, int turn) {
        int same = moment.before.lastShards();
        if (property == UnitProperty.B4) {
            return List.of(same);
        }
        List<Integer> chosen = new ArrayList<>(Shard.COUNTS);
        chosen.remove(Integer.valueOf(same));
        if (moment.total > depth.allRestartsUpTo()) {
            tally.everyRestartCount = false;
            chosen = new ArrayList<>(List.of(chosen.get(turn % chosen.size())));
        }
        if (moment.before.counts().size() > 1) {
            chosen.add(same);
        }
        return chosen;
    }

    private boolean recovers(UnitProperty property, Moment moment, int shards) {
        History history = moment.before.then(moment.point, shards);
        Resumed resumed = new Resumed(history, moment);
        Runs.Ending ending = runs.run(history, moment.stores, resumed);
        resumed.keepSome();
        settings.options.progress().traceDone(1);
        return recovery.held(property, history, ending);
    }

    private boolean series(UnitProperty property) {
        CrashSeries series = new CrashSeries(settings.phases, rig.seesCommits());
        for (int shards : counts) {
            for (int i = 0; i < SERIES; i++) {
                History history = series.draw(shards, runs.clean(shards).total(), property == UnitProperty.B6);
                if (!recovery.held(property, history, runs.run(history, null, Observer.NONE))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Turns the events of an attempt into its crash points. */
    private abstract class CrashPoints implements Observer {
        final History history;
        int total;
        private int commits;
        private boolean changed;

        CrashPoints(History history) {
            this.history = history;
        }

        /** @param changed false if nothing was committed since the last point */
        abstract void reached(Snapshot stores, boolean changed, Supplier<Moment> moment);

        @Override
        public void planned(Cursor start, Snapshot found) {
            total = start.total();
        }

        @Override
        public void committed(Place place, String store, Observation deltas, Snapshot after) {
            int commit = ++commits;
            changed = !rig.seesCommits();
            if (rig.seesCommits()) {
                reached(after, true, () -> new Moment(after, history, CrashPoint.afterCommit(commit), total));
            }
        }

        @Override
        public void afterPhase(Place place, Snapshot stores) {
            reached(stores, changed, () -> new Moment(stores, history, place.end(), total));
            changed = false;
        }
    }

    private final class CleanRun extends CrashPoints {
        final List<Moment> moments = new ArrayList<>();

        CleanRun(History history) {
            super(history);
        }

        @Override
        void reached(Snapshot stores, boolean changed, Supplier<Moment> made) {
            tally.crashPoints++;
            Moment moment = made.get();
            Moment last = Iterables.getLast(moments, null);
            if (last != null && !changed && settings.canRewind()) {
                // The same stores. The end of a phase is the plainer name for a commit that was its last.
                if (last.point instanceof CrashPoint.AfterPhase) {
                    return;
                }
                moments.remove(moments.size() - 1);
                known.replace(stores, last, moment);
            }
            moments.add(moment);
            known.computeIfAbsent(stores, same -> moment).restartCounts |= history.shards();
        }
    }

    private final class Resumed extends CrashPoints {
        private final List<Moment> fresh = new ArrayList<>();
        private final boolean sameCount;
        private @Nullable Moment at;
        private int unknown;

        Resumed(History history, Moment from) {
            super(history);
            at = from;
            sameCount = history.counts().size() == 1;
        }

        @Override
        void reached(Snapshot stores, boolean changed, Supplier<Moment> made) {
            // A restart that picked a count at which no crash is wanted is only run to its end.
            if (!changed || !totals.contains(total)) {
                return;
            }
            Moment next = at == null ? null : at.next;
            if (next == null || !next.stores.equals(stores)) {
                next = known.get(stores);
            }
            if (next == null) {
                offer(made);
            } else {
                if (settings.isFast()) {
                    // Later snapshots then share their parts with the known ones, and compare at once.
                    rig.rewind(next.stores);
                }
                if (sameCount && (next.restartCounts & history.shards()) == 0) {
                    next.restartCounts |= history.shards();
                    discovered.add(made.get());
                }
                if (at != null && at.next == null && at != next) {
                    at.next = next;
                }
            }
            at = next;
        }

        /** Holds the first new moment and a fair sample of the rest. */
        private void offer(Supplier<Moment> made) {
            int slot = unknown < NEW_MOMENTS_PER_RESTART ? unknown : 1 + random.nextInt(unknown);
            unknown++;
            if (slot == fresh.size() && slot < NEW_MOMENTS_PER_RESTART) {
                fresh.add(made.get());
            } else if (slot < fresh.size()) {
                fresh.set(slot, made.get());
            }
        }

        /** Stores that never repeat, as with a clock in them, would make the search endless. */
        void keepSome() {
            closed &= unknown <= Math.min(fresh.size(), momentsLeft);
            for (Moment moment : fresh) {
                if (momentsLeft > 0 && known.putIfAbsent(moment.stores, moment) == null) {
                    momentsLeft--;
                    discovered.add(moment);
                }
            }
        }
    }
}
