package dev.chainstep.properties.unit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Observation;
import dev.chainstep.simulator.unit.Crash;
import dev.chainstep.simulator.unit.CrashPoint;
import dev.chainstep.simulator.unit.Driver.Watcher;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Phases;
import dev.chainstep.sut.unit.Shard;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Runs one fixture in any way that is asked, with B9 and B10 judged on the way, and keeps the first finding of each property. */
final class Runs {
    /** How a run ended: with its stores, or with what the unit threw. */
    record Ending(
            Snapshot stores,
            int total,
            boolean wrote,
            @Nullable Throwable thrown,
            String place) {}

    private final Settings settings;
    private final Rig rig;
    private final Map<UnitProperty, Finding> findings = new EnumMap<>(UnitProperty.class);
    private final Map<Integer, Ending> cleanRuns = new HashMap<>();

    Runs(Settings settings, Rig rig) {
        this.settings = settings;
        this.rig = rig;
    }

    Map<UnitProperty, Finding> findings() {
        return findings;
    }

    void report(Finding finding) {
        findings.putIfAbsent(finding.property(), finding);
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
        if (survived != null && settings.canRewind()) {
            rig.rewind(survived);
        } else {
            rig.reset();
            int configured = history.shards();
            for (Crash crash : history.crashes()) {
                Attempt attempt = new Attempt(List.of());
                if (!attempt.run(configured, crash.point())) {
                    return attempt.ending();
                }
                configured = crash.restartShards();
            }
        }
        return finish(history.lastShards(), withJudges(history, observer));
    }

    /** One whole attempt on the stores as they are, with nothing judged. */
    Ending unjudged(int shards, Observer observer) {
        return finish(shards, List.of(observer));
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

    private Ending finish(int shards, List<Observer> observers) {
        Attempt attempt = new Attempt(observers);
        attempt.run(shards, null);
        return attempt.ending();
    }

    private boolean isOpen(UnitProperty property) {
        return settings.wants(property) && !findings.containsKey(property);
    }

    private BiConsumer<String, String> breachOf(UnitProperty property, History history) {
        return (kind, what) -> report(Finding.of(property, kind, history, what));
    }

    private final class Attempt implements Watcher {
        private final Observer[] observers;
        private Snapshot stores = rig.snapshot();
        private Place place = new Place(Phases.INITIALIZE, null);
        private int total;
        private boolean wrote;
        private @Nullable Throwable thrown;

        Attempt(List<Observer> observers) {
            this.observers = observers.toArray(Observer[]::new);
        }

        /** Whether it crashed as it was told to. */
        @CanIgnoreReturnValue
        boolean run(int shards, @Nullable CrashPoint point) {
            try {
                return rig.attempt(shards, point, this);
            } catch (BadInputException | NoVerdictException e) {
                throw e;
            } catch (Exception | AssertionError | StackOverflowError e) {
                thrown = e;
                return false;
            }
        }

        Ending ending() {
            return new Ending(rig.snapshot(), total, wrote, thrown, place.toString());
        }

        @Override
        public void beforePhase(String phase, @Nullable Shard shard) {
            place = new Place(phase, shard);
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
            wrote |= deltas.size() > 0 && !settings.mask.stores().contains(store);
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
