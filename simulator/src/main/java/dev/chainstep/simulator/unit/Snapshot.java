package dev.chainstep.simulator.unit;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.unit.Stores;
import java.util.Map;

/** What all the stores of a unit hold at one moment. */
public record Snapshot(ImmutableMap<String, Contents> stores) {
    public Contents named(String store) {
        return pick(stores, store);
    }

    public Contents state() {
        return named(Stores.STATE);
    }

    public Contents archive() {
        return named(Stores.ARCHIVE);
    }

    static <S> S pick(Map<String, S> stores, String name) {
        S store = stores.get(name);
        if (store == null) {
            throw new BadInputException(Names.unknown("store", name, stores.keySet()));
        }
        return store;
    }
}
