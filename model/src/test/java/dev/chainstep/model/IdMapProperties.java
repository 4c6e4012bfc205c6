package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class IdMapProperties {
    @Provide
    Arbitrary<List<Long>> ids() {
        return Arbitraries.oneOf(
                        Arbitraries.longs().between(0, 40),
                        Arbitraries.longs().between(1000, 1100),
                        Arbitraries.longs().greaterOrEqual(0))
                .list()
                .ofMaxSize(60);
    }

    /** Puts each id that is absent, and removes or overwrites the others in turn. */
    private static IdMap<Integer> edit(IdMap<Integer> start, SortedMap<Long, Integer> expected, List<Long> ids) {
        IdMap<Integer> map = start;
        for (int i = 0; i < ids.size(); i++) {
            long id = ids.get(i);
            if (expected.containsKey(id) && i % 2 == 0) {
                map = map.remove(id);
                expected.remove(id);
            } else {
                map = map.put(id, i);
                expected.put(id, i);
            }
        }
        return map;
    }

    @Property(seed = "1", tries = 200)
    void itAgreesWithASortedMap(@ForAll("ids") List<Long> edits, @ForAll("ids") List<Long> probes) {
        SortedMap<Long, Integer> expected = new TreeMap<>();
        IdMap<Integer> map = edit(IdMap.empty(), expected, edits);
        assertThat(Iterables.transform(map, entry -> Map.entry(entry.id(), entry.value())))
                .containsExactlyElementsOf(expected.entrySet());
        assertThat(map.size()).isEqualTo(expected.size());
        probes.forEach(id -> assertThat(map.get(id)).isEqualTo(expected.get(id)));
        assertThat(map.get(-1)).isNull();
        assertThat(LongStream.range(0, map.size()).mapToObj(position -> map.entryAt((int) position)))
                .containsExactlyElementsOf(map);
    }

    @Property(seed = "1", tries = 200)
    void rangesAgreeWithASortedMap(@ForAll("ids") List<Long> edits, @ForAll("ids") List<Long> ends) {
        TreeMap<Long, Integer> expected = new TreeMap<>();
        IdMap<Integer> map = edit(IdMap.empty(), expected, edits);
        for (int i = 1; i < ends.size(); i++) {
            long low = ends.get(i - 1);
            long high = ends.get(i);
            List<Long> visited = new ArrayList<>();
            map.forEachBetween(low, high, (id, value) -> visited.add(id));
            assertThat(visited)
                    .containsExactlyElementsOf(
                            low > high
                                    ? Set.of()
                                    : expected.subMap(low, true, high, true).keySet());
            assertThat(map.firstIdFrom(low)).isEqualTo(Objects.requireNonNullElse(expected.ceilingKey(low), -1L));
        }
    }

    @Property(seed = "1", tries = 200)
    void aDiffNamesExactlyWhatChangedInAscendingOrder(
            @ForAll("ids") List<Long> first, @ForAll("ids") List<Long> second) {
        SortedMap<Long, Integer> later = new TreeMap<>();
        IdMap<Integer> before = edit(IdMap.empty(), later, first);
        SortedMap<Long, Integer> earlier = new TreeMap<>(later);
        IdMap<Integer> after = edit(before, later, second);
        List<Long> named = new ArrayList<>();
        before.diff(after, (id, old, now) -> {
            assertThat(old).isEqualTo(earlier.get(id));
            assertThat(now).isEqualTo(later.get(id));
            named.add(id);
        });
        assertThat(named)
                .isEqualTo(Sets.union(earlier.keySet(), later.keySet()).stream()
                        .filter(id -> !Objects.equals(earlier.get(id), later.get(id)))
                        .sorted()
                        .toList());
    }

    @Property(seed = "1", tries = 50)
    void equalityIgnoresHowAMapWasBuilt(@ForAll("ids") List<Long> ids) {
        IdMap<Long> forwards = IdMap.empty();
        IdMap<Long> backwards = IdMap.<Long>empty().put(Long.MAX_VALUE, 0L).remove(Long.MAX_VALUE);
        for (int i = 0; i < ids.size(); i++) {
            forwards = forwards.put(ids.get(i), 1L);
            backwards = backwards.put(ids.get(ids.size() - 1 - i), 1L);
        }
        assertThat((Object) forwards)
                .isEqualTo(backwards)
                .hasSameHashCodeAs(backwards)
                .isNotEqualTo(backwards.put(0, 2L));
    }
}
