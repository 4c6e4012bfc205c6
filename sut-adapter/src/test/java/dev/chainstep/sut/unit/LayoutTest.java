package dev.chainstep.sut.unit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Key;
import dev.chainstep.sut.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            row/*/*,             row/258/7,                  2
            row/*/{number},      row/258/7,                  7
            row/{number},        row/00300,                  44
            row/{number},        row/18446744073709551617,   1
            account/{hex}/**,    account/1234/stake,         18
            account/{hex},       account/0xFF00,             255
            account/{hex:4},     account/8200581c80aa,       128
            account/{hex:-1},    account/0x8200581c80aa,     170
            account/{hex},       pool/ff,                    -1
            """)
    void aMarkSaysWhereTheKeyByteIs(String pattern, String key, int keyByte) {
        assertThat(Layout.of(pattern).keyByte(Key.of(key))).isEqualTo(keyByte);
    }

    @Test
    void aKeyWithoutItsByteIsBadInputAndNoFailureOfTheUnit() {
        assertThatThrownBy(() -> Layout.of("account/{hex}").keyByte(Key.of("account/zoe")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("account/zoe");
    }
}
