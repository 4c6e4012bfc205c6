package dev.chainstep.properties.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintableTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    out\\a.jsonl          | out\\a.jsonl
                    exec:node "a b" & dir | "exec:node ""a b"" & dir"
                    C:\\my jars\\         | "C:\\my jars\\\\"
                    """)
    void onWindowsAWordIsQuotedForCmd(String word, String quoted) {
        assertThat(Printable.cmdWord(word)).isEqualTo(quoted);
    }
}
