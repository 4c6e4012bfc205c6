package dev.chainstep.simulator.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IdArrayTest {
    @Test
    void smallAndLargeIdsMakeOneAscendingMap() {
        IdArray<String> rows = new IdArray<>();
        List.of(5_000_000_000L, 1024L, 1023L, 8L, 0L, 7L).forEach(id -> rows.put(id, "row " + id));
        rows.put(7, null);
        rows.put(1024, null);
        List<String> visited = new ArrayList<>();
        rows.forEach((id, row) -> visited.add(row));
        assertThat(visited).containsExactly("row 0", "row 8", "row 1023", "row 5000000000");
        assertThat(LongStream.of(0, 1, 9, 1024, 5_000_000_001L).map(rows::firstIdFrom))
                .containsExactly(0L, 8L, 1023L, 5_000_000_000L, -1L);
        assertThat(rows.get(7)).isNull();
        assertThat(rows.get(-(1L << 32))).isNull();
    }
}
