package dev.chainstep.properties.unit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.run.Thrown;
import dev.chainstep.engine.internal.watch.Watchdog;
import dev.chainstep.model.Observation;
import dev.chainstep.simulator.unit.Driver.Crash;
import dev.chainstep.simulator.unit.Driver.CrashPoint;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Runs one fixture in any way that is asked, with B9 and B10 judged on the way, and keeps what broke. */
final class Runs {
    /** How a run ended: with its stores, or with what the unit threw. The note places its last crash. */
    record Ending(
            Snapshot stores,
            int total,
            boolean wrote,
            @Nullable Throwable thrown,
            String place,
            String note) {}

    private final Settings settings;
    private final Rig rig;
    private final List<Violation> violations = new ArrayList<>();
    private final Map<Integer, Ending> cleanRuns = new HashMap<>();
    private final Watchdog watchdog;

    // Where the unit is, in case it hangs there.
    private History running = History.clean(1);
    private boolean rerunning;
    private Place place = new Place(Phases.INITIALIZE, null);

    Runs(Settings settings, Rig rig) {
        this.settings = settings;
        this.rig = rig;
        watchdog = new Watchdog(settings.options.stepTimeout());
    }

    /** Does a job, and tells whether it came to its end. If not, there is a violation to show. */
    boolean watch(Runnable job) {
        try {
            Optional<Watchdog.Hang> hang = watchdog.run(job);
            hang.ifPresent(hung -> report(Violation.erring(
                    rerunning ? UnitProperty.B2 : running.testing(settings),
                    running,
                    (rerunning ? "in a new lifecycle, " : "") + place + " hung: "
                            + hung.where().getMessage(),
                    Thrown.byHang(hung))));
            return hang.isEmpty();
        } catch (NoVerdictException e) {
            if (violations.isEmpty()) {
                throw e;
            }
            return false;
        }
    }

    /** In the order of the properties. */
    List<Violation> violations() {
        return violations.stream()
                .sorted(Comparator.comparing(Violation::property))
                .toList();
    }

    boolean broke(UnitProperty property) {
        return violations.stream().anyMatch(violation -> violation.property() == property);
    }

    void report(Violation violation) {
        if (settings.options.keepGoing()
                ? violations.stream().noneMatch(violation::isLike)
                : !broke(violation.property())) {
            violations.add(violation);
        }
    }

    Ending clean(int shards) {
        return cleanRuns.computeIfAbsent(shards, count -> run(History.clean(count), null, Observer.NONE));
    }

    /**
     * Runs a history, of which the observer sees the attempt that is meant to finish.
     *
     * @param survived the stores after its last crash, if they are known: a rig that can rewind then starts there
     */
    @CanIgnoreReturnValue
    Ending run(History history, @Nullable Snapshot survived, Observer observer) {
        running = history;
        rerunning = false;
        String note = "";
        if (survived != null && settings.canRewind()) {
            rig.rewind(survived);
        } else {
            rig.reset();
            int configured = history.shards();
            for (Crash crash : history.crashes()) {
                Attempt attempt = new Attempt(List.of());
                if (!attempt.run(configured, crash.point())) {
                    return attempt.ending("");
                }
                note = crash.point() instanceof CrashPoint.AfterCommit
                        ? " (that commit went to the " + attempt.lastStore + " store, in " + place + ")"
                        : "";
                configured = crash.restartShards();
            }
        }
        return finish(history.lastShards(), withJudges(history, observer)).ending(note);
    }

    /** One whole attempt on the stores as they are, with nothing judged. */
    Ending unjudged(int shards, Observer observer) {
        rerunning = true;
        return finish(shards, List.of(observer)).ending("");
    }

    private List<Observer> withJudges(History history, Observer observer) {
        List<Observer> observers = new ArrayList<>(List.of(observer));
        if (isOpen(UnitProperty.B9)) {
            observers.add(new Confinement(settings, breachOf(UnitProperty.B9, history)));
        }
        if (isOpen(UnitProperty.B10)) {
            observers.add(new CursorDiscipline(settings, breachOf(UnitProperty.B10, history)));
        }
        return observers;
    }

    private Attempt finish(int shards, List<Observer> observers) {
        Attempt attempt = new Attempt(observers);
        attempt.run(shards, null);
        return attempt;
    }

    private boolean isOpen(UnitProperty property) {
        return settings.wants(property) && !broke(property);
    }

    private BiConsumer<String, String> breachOf(UnitProperty property, History history) {
        return (kind, what) -> report(Violation.of(property, kind, history, what));
    }

    private final class Attempt implements Watcher {
        private final Observer[] observers;
        private Snapshot stores = rig.snapshot();
        private long ticket;
        private String lastStore = "";
        private int total;
        private boolean wrote;
        private @Nullable Throwable thrown;

        Attempt(List<Observer> observers) {
            this.observers = observers.toArray(Observer[]::new);
        }

        /** Whether it crashed as it was told to. */
        @CanIgnoreReturnValue
        boolean run(int shards, @Nullable CrashPoint point) {
            if (settings.options.progress().isStopped()) {
                throw new NoVerdictException("the run was stopped before its end");
            }
            ticket = watchdog.enter(Watchdog.Call.SELF_TIMED);
            try {
                return rig.attempt(shards, point, this);
            } catch (BadInputException | NoVerdictException e) {
                throw e;
            } catch (Exception | AssertionError | StackOverflowError e) {
                thrown = e;
                return false;
            } finally {
                watchdog.leave(ticket);
            }
        }

        Ending ending(String note) {
            return new Ending(rig.snapshot(), total, wrote, thrown, place.toString(), note);
        }

        @Override
        public void beforePhase(String phase, @Nullable Shard shard) {
            watchdog.leave(ticket);
            place = new Place(phase, shard);
            ticket = watchdog.enter(settings.canRewind() ? Watchdog.Call.STEP : Watchdog.Call.SELF_TIMED);
        }

        @Override
        public void planned(Cursor start) {
            total = start.total();
            for (Observer observer : observers) {
                observer.planned(start, stores);
            }
        }

        @Override
        public void committed(String store, Observation deltas) {
            wrote = wrote || settings.mask.showsAny(store, deltas);
            lastStore = store;
            stores = rig.snapshot();
            for (Observer observer : observers) {
                observer.committed(place, store, deltas, stores);
            }
        }

        @Override
        public void afterPhase(String phase, @Nullable Shard shard) {
            for (Observer observer : observers) {
                observer.afterPhase(place, stores);
            }
        }
    }
}
