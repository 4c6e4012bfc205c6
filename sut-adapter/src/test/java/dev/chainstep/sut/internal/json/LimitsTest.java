package dev.chainstep.sut.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.sut.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This module's tests run under -Xmx256m. Each input is endless, so only a limit can end the reading. */
class LimitsTest {
    private static final String START = "{\"chainstep\":1,\"system\":\"ledger\",\"config\":{\"accounts\":2},\"meta\":";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"text":"    | €
            {"           | name
            {"number":   | 9
            {"nested":   | [
            {"items":[   | {"a":[1]},
            {"ratios":[  | "1/3",
            {"texts":[   | "a long text that takes much more room than a number",
            {            | "field#":"#/7",
            """)
    void anEndlessLineIsRefused(String opening, String repeated) {
        Iterator<InputStream> parts = Stream.concat(
                        Stream.of(START + opening),
                        IntStream.iterate(0, i -> i + 1)
                                .mapToObj(i ->
                                        repeated.contains("#") ? repeated.replace("#", "" + i) : repeated.repeat(1000)))
                .<InputStream>map(text -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))
                .iterator();
        InputStream endless = new SequenceInputStream(com.google.common.collect.Iterators.asEnumeration(parts)) {
            @Override
            public void close() {}
        };
        assertThatThrownBy(() -> Traces.read(TraceReader.open("t.jsonl", () -> endless)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("t.jsonl:1: past a limit: ");
    }

    @Test
    void theLargestStateIsRead() {
        StringJoiner state = new StringJoiner(",", START + "{},\"state\":{", "}}");
        for (int i = 0; i < JsonText.MAX_VALUES - 10; i++) {
            state.add("\"p/" + i + "\":1");
        }
        byte[] line = state.toString().getBytes(StandardCharsets.UTF_8);
        state = null;
        assertThat(TraceHeader.read(JsonText.parse(line)).state().size()).isEqualTo(JsonText.MAX_VALUES - 10);
    }

    @Test
    void tooManyDigitsInAStringAreNoNumber() {
        assertThatThrownBy(() ->
                        JsonText.parse("\"" + "9".repeat(1_000_000) + "\"").asBigInteger())
                .hasMessageStartingWith("expected an integer");
    }
}
