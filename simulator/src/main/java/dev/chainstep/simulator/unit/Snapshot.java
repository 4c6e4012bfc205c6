package dev.chainstep.simulator.unit;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.unit.Stores;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all the stores of a unit hold at one moment. The harness takes and compares one at every commit. */
public final class Snapshot {
    private final ImmutableList<String> names;
    private final Contents[] contents;

    Snapshot(ImmutableList<String> names, Contents[] contents) {
        this.names = names;
        this.contents = contents;
    }

    public static Snapshot of(Map<String, Contents> stores) {
        return new Snapshot(
                ImmutableList.copyOf(stores.keySet()), stores.values().toArray(Contents[]::new));
    }

    public ImmutableMap<String, Contents> stores() {
        return Maps.toMap(names, this::named);
    }

    public Contents named(String store) {
        return contents[indexOf(names, store)];
    }

    public Contents state() {
        return named(Stores.STATE);
    }

    public Contents archive() {
        return named(Stores.ARCHIVE);
    }

    static int indexOf(List<String> stores, String name) {
        int index = stores.indexOf(name);
        if (index < 0) {
            throw new BadInputException(Names.unknown("store", name, stores));
        }
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Snapshot that && names.equals(that.names) && Arrays.equals(contents, that.contents);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(contents);
    }

    @Override
    public String toString() {
        return stores().toString();
    }
}
