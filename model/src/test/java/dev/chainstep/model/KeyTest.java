package dev.chainstep.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "slot",
                "a/1/b/2",
                "a//",
                "a/01",
                "a/-1",
                "a/*",
                "a/**",
                "9223372036854775807",
                "9223372036854775808"
            })
    void anyTextIsAKeyThatSpellsItself(String text) {
        assertThat(Key.of(text)).hasToString(text).isEqualTo(Key.of(text));
    }

    @Test
    void aKeyFromAPatternEqualsOneFromText() {
        Key key = KeyPattern.of("quorum/*/stake/*").key(4, 7);
        assertThat(key).isEqualTo(Key.of("quorum/4/stake/7")).hasSameHashCodeAs(Key.of("quorum/4/stake/7"));
        assertThat(key.id(1)).isEqualTo(7);
        assertThat(key.segment(3)).isEqualTo("7");
        assertThat(KeyPattern.of("quorum/0/stake/*").key(7)).isEqualTo(Key.of("quorum/0/stake/7"));
        assertThat(Key.of("a/01")).isNotEqualTo(Key.of("a/1"));
    }

    @Test
    void numbersSortByValueAndBeforeWords() {
        List<Key> sorted =
                Stream.of("a", "a/2", "a/2/x", "a/10", "a/b", "b").map(Key::of).toList();
        assertThat(Lists.reverse(sorted).stream().sorted()).containsExactlyElementsOf(sorted);
    }

    @ParameterizedTest
    @CsvSource({
        "sip/*, sip/3, true",
        "sip/*, sip/name, true",
        "sip/*, sip/3/votes, false",
        "sip/*, impl/3, false",
        "sip/3, sip/3, true",
        "sip/3, sip/4, false",
        "sip/**, sip/3/votes, true",
        "sip/**, sip, false",
        "**, slot, true"
    })
    void aStarIsOneSegmentAndTwoAreTheRest(String pattern, String key, boolean matches) {
        assertThat(KeyPattern.of(pattern).matches(Key.of(key))).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource({
        "sip/*, sip/3, true",
        "sip/3, sip/*, false",
        "sip/**, sip/*/votes, true",
        "sip/*, sip/**, false",
        "sip/**, sip/**, true",
        "sip/*/**, sip/**, false",
        "*/*, sip/*, true"
    })
    void aPatternCoversAnotherIfItMatchesAllItsKeys(String wide, String narrow, boolean covers) {
        assertThat(KeyPattern.of(wide).covers(KeyPattern.of(narrow))).isEqualTo(covers);
    }

    @Test
    void misusedPatternsAreRefused() {
        assertThatThrownBy(() -> KeyPattern.of("**/a")).hasMessageContaining("may only end");
        assertThatThrownBy(() -> KeyPattern.of("a/*").key(1, 2)).hasMessageContaining("does not take 2 ids");
        assertThatThrownBy(() -> KeyPattern.of("a/*").key(-1)).hasMessageContaining("negative");
    }

    @Test
    void anAddressInAKeyIsOneOfAKindAsAnIdIs() {
        KeyPattern allowance = KeyPattern.of("allowance/*/*");
        Key key = allowance.keyOf(Address.of(10), 7);

        assertThat(key)
                .isEqualTo(Key.of("allowance/" + Address.of(10) + "/7"))
                .hasToString("allowance/" + Address.of(10) + "/7");
        assertThat(key.pattern()).isSameAs(allowance);
        assertThat(key.id(0)).isEqualTo(7);
        assertThat(key.segment(1)).isEqualTo(Address.of(10).toString());
        assertThat(key)
                .isNotEqualTo(allowance.key(0, 7))
                .isGreaterThan(allowance.key(99, 7))
                .isLessThan(allowance.keyOf(Address.of(11), 0));
        assertThat(KeyPattern.of("allowance/" + Address.of(10) + "/*").matches(key))
                .isTrue();
        assertThat(KeyPattern.of("allowance/" + Address.of(11) + "/*").matches(key))
                .isFalse();
    }
}
