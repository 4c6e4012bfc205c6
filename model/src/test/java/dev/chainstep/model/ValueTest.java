package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.update.SipId;
import io.vavr.control.Option;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTest {
    private record Account(long value) implements Id {}

    private enum Status {
        NOT_YET
    }

    private record Row(Account owner, Status status, List<Integer> amounts, Option<String> memo) {}

    @ParameterizedTest
    @CsvSource({
        "0.25, 1/4",
        "2/8, 0.250",
        "5, 10/2",
        "5, 5.0",
        "-0.5, -1/2",
        "0, -0",
        "18446744073709551616, 36893488147419103232/2"
    })
    void numbersAreEqualWhenTheyMeanTheSame(String one, String other) {
        assertThat(Value.of(one)).isEqualTo(Value.of(other)).hasSameHashCodeAs(Value.of(other));
    }

    @ParameterizedTest
    @CsvSource({"05, 5", "+5, 5", "1e1, 10", "1/0, 0", "1/3, 0.333", "-1/2, 1/2", "0, 18446744073709551616"})
    void otherSpellingsDiffer(String one, String other) {
        assertThat(Value.of(one)).isNotEqualTo(Value.of(other));
    }

    @ParameterizedTest
    @CsvSource({"-0", "0.50", "2/4", "5"})
    void textKeepsItsSpelling(String text) {
        assertThat(Value.of(text).asText()).isEqualTo(text);
    }

    @Test
    void quotesAndTheOrderOfFieldsDoNotMatterButThatOfItemsDoes() {
        assertThat(Value.from(ImmutableMap.of("a", 5, "b", true)))
                .isEqualTo(Value.from(ImmutableMap.of("b", true, "a", "5")));
        assertThat(Value.from(List.of(1, 2))).isNotEqualTo(Value.from(List.of(2, 1)));
        assertThat(Value.of("true")).isNotEqualTo(Value.of(true));
    }

    @Test
    void plainObjectsConvert() {
        assertThat(Value.from(new Row(new Account(3), Status.NOT_YET, List.of(1), Option.none())))
                .hasToString("{owner: 3, status: not-yet, amounts: [1], memo: null}");
        assertThat(Value.from(IdMap.<String>empty().put(4, "a"))).isEqualTo(Value.from(Map.of(4, "a")));
        assertThatThrownBy(() -> Value.from(new Object())).hasMessageContaining("no known form");
    }

    @Test
    void aValueOfAnotherKindSaysWhatWasExpected() {
        assertThatThrownBy(() -> Value.of("1/2").asLong()).hasMessage("expected an integer, found \"1/2\"");
        assertThatThrownBy(() -> Value.of(5).asText()).hasMessage("expected a string, found 5");
    }

    @Test
    void bytesAdmitEitherCaseOfHexAndTextOnlyItsOwn() {
        assertThat(Value.from(Bytes.of("0xab")).admits(Value.of("0xAB"))).isTrue();
        assertThat(Value.of("0xab").admits(Value.of("0xAB"))).isFalse();
    }

    @Test
    void equalSetsAreEqualValuesWhateverTheirOrder() {
        assertThat(Value.from(ImmutableSet.of(10, 9))).isEqualTo(Value.from(List.of(9, 10)));
        assertThat(Value.from(ImmutableSet.of(new Account(10), new Account(9)))).isEqualTo(Value.from(List.of(9, 10)));
    }

    @Test
    void aNegativeIdIsRefusedWhereItIsMade() {
        assertThatThrownBy(() -> new SipId(-1)).hasMessage("expected an id of 0 or more, found -1");
        assertThatThrownBy(() -> new AccountId(-1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> new Ref(-1)).isInstanceOf(IllegalArgumentException.class);
    }
}
