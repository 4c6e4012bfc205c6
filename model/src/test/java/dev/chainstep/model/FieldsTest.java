package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FieldsTest {
    private static Fields.Builder numbered(IntStream numbers) {
        Fields.Builder object = new Fields.Builder();
        numbers.forEach(number -> object.put("f" + number, Value.of(number)));
        return object;
    }

    @Test
    void orderDoesNotMatterToEqualityAtAnySize() {
        for (int size : List.of(1, 2, 16, 17, 100)) {
            Fields forwards = numbered(IntStream.range(0, size)).build();
            assertThat(forwards)
                    .isEqualTo(numbered(IntStream.range(0, size).map(number -> size - 1 - number))
                            .build())
                    .hasSameHashCodeAs(numbered(IntStream.range(0, size).map(number -> size - 1 - number))
                            .build())
                    .isNotEqualTo(numbered(IntStream.range(1, size + 1)).build());
        }
    }

    @Test
    void aRepeatedNameKeepsItsPlaceAndTakesTheLaterValueAtAnySize() {
        for (int size : List.of(1, 16, 17, 100)) {
            Fields.Builder object = numbered(IntStream.range(0, size));
            assertThat(object.put("f0", Value.of("first"))).isFalse();
            assertThat(object.put("f" + (size - 1), Value.of("last"))).isFalse();
            assertThat(object.build().asObject()).hasSize(size);
            assertThat(object.build().valueAt(size - 1)).isEqualTo(Value.of("last"));
            assertThat(object.build().get("g")).isNull();
        }
    }
}
