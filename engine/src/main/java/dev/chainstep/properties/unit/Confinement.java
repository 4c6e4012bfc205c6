package dev.chainstep.properties.unit;

import com.google.common.collect.ImmutableSet;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** B9, on one attempt. */
final class Confinement implements Observer {
    private static final ImmutableSet<String> READ_ONLY =
            ImmutableSet.of(Phases.INITIALIZE, Phases.LOAD, Phases.COMPUTE);

    private final Settings settings;
    private final BiConsumer<String, String> breach;

    /** @param breach takes the kind of a breach and its description */
    Confinement(Settings settings, BiConsumer<String, String> breach) {
        this.settings = settings;
        this.breach = breach;
    }

    @Override
    public void committed(Place place, String store, Observation deltas, Snapshot after) {
        for (int i = 0; i < deltas.size(); i++) {
            Key key = deltas.keyAt(i);
            String objection = objection(place, store, key);
            if (objection != null && !settings.mask.hides(store, key)) {
                breach.accept(place.phase(), place + " wrote " + key + " to the " + store + " store, " + objection);
                return;
            }
        }
    }

    private @Nullable String objection(Place place, String store, Key key) {
        Shard shard = place.shard();
        if (READ_ONLY.contains(place.phase())) {
            return "but that phase writes nothing";
        } else if (shard == null) {
            return null;
        }
        int keyByte = settings.layout.keyByte(key);
        if (keyByte != Layout.GLOBAL) {
            return shard.holds(keyByte)
                    ? null
                    : "but its key byte %s is outside %s..%s"
                            .formatted(keyByte, shard.firstByte(), shard.endByte() - 1);
        } else if (settings.accumulators.isEmpty()) {
            return store.equals(Stores.ARCHIVE) ? "but the layout gives that row to no shard" : null;
        }
        boolean allowed = key.equals(settings.cursorKey)
                || settings.accumulators.get().stream().anyMatch(pattern -> pattern.matches(key));
        return allowed ? null : "but it is global and no declared accumulator";
    }
}
