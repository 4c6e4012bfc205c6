package dev.chainstep.sut.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceReaderTest {
    private static final String HEADER = "{\"chainstep\":1,\"system\":\"ledger\",\"config\":{\"accounts\":2}}\n";
    private static final String STEP =
            "{\"do\":{\"action\":\"pay\",\"account\":1,\"amount\":\"5\"},\"outcome\":\"ok\"}\n";

    @TempDir
    Path folder;

    @Test
    void aCleanFileIsWrittenBackAsItWas() throws IOException {
        assertThat(Traces.write(Traces.read(Traces.sample())))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo(Traces.sample());
    }

    @Test
    void filesAsPeopleSaveThemReadTheSame() throws IOException {
        String clean = Traces.sample();
        Map<String, String> variants = Map.of(
                "CRLF", clean.replace("\n", "\r\n"),
                "byte-order mark", "\uFEFF" + clean,
                "blank lines", "\n" + clean.replace("\n", "\n \t\n\n"),
                "no final newline", clean.stripTrailing(),
                "indented", clean.replace("{\"", "{\n  \"").replace(",\"", ",\n  \""),
                "escaped accents", clean.replace("é", "\\u00e9"));
        variants.forEach((how, text) -> assertThat(Traces.read(text)).as(how).isEqualTo(Traces.read(clean)));
    }

    @Test
    void fieldsMayComeInAnyOrderAndAmountsAsNumbersOrStrings() {
        assertThat(Traces.read("""
                        {"config":{"accounts":"2"},"system":"ledger","chainstep":1}
                        {"outcome":"ok","do":{"amount":5,"account":1,"action":"pay"}}
                        """)).isEqualTo(Traces.read(HEADER + STEP));
    }

    @Test
    void aGzippedFileMayHaveSpacesAndQuotesInItsPath() throws IOException {
        Path file = folder.resolve("my traces/it's new.jsonl.gz");
        List<Value> lines = Traces.read(Traces.sample() + HEADER + STEP);
        try (TraceWriter writer = new TraceWriter(file)) {
            for (Value line : lines) {
                writer.write(line);
            }
            assertThat(file).doesNotExist();
            writer.commit();
        }
        assertThat(Traces.read(TraceReader.open(file))).isEqualTo(lines);
    }

    @Test
    void aWriterThatIsNotCommittedLeavesTheOldFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("t.jsonl"), HEADER);
        try (TraceWriter writer = new TraceWriter(file)) {
            writer.write(Value.of(1));
        }
        assertThat(folder.toFile().list()).containsExactly("t.jsonl");
        assertThat(file).hasContent(HEADER);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"do":{"action":"pay","account":1,"amo                          | the JSON is cut off
            {"do":{"action":"restart"},"outcome":"ok","outcome":"no"}       | "outcome" is repeated
            {"do":{"action":"restart"},"outcome":"ok","change":{}}          | did you mean "changes"
            {"do":{"action":"restart"},"outcome":"OK"}                      | expected "ok"
            {"do":{"action":"restart"},"outcome":" ok."}                    | expected "ok"
            {"do":{"action":"restart"},"outcome":""}                        | expected "ok"
            {"do":{"action":"restart"},"changes":{}}                        | need an "outcome"
            {"do":{"action":"restart"},"outcome":"ok","error":"died"}       | not both
            {"do":{"action":"pya"}}                                         | unknown action "pya"; did you mean "pay"
            {"do":{"action":"pay","acount":1,"amount":5}}                   | unknown argument "acount"
            {"do":{"action":"pay","amount":5}}                              | "account" is missing
            {"do":{"action":"pay","account":true,"amount":5}}               | account: expected an integer, found true
            {"do":{"action":"pay","account":-1,"amount":5}}                 | an id of 0 or more
            {"do":{"action":"open","creates":-1}}                           | an id of 0 or more
            {"do":{"action":"pay","account":1,"amount":1e3}}                | floating-point
            {"do":{"action":"pay","account":1,"amount":9223372036854775808}}| below 2^63
            {"do":{"action":"rollback","steps":-1}}                         | steps must be 0 or more
            {"outcome":"ok"}                                                | "do" is missing
            [1]                                                             | expected a JSON object
            // a comment                                                    | not valid JSON
            {"chainstep":1,"system":"ledger","config":{"accounts":0}}       | invalid config: accounts must be
            {"chainstep":1,"system":"ledger","config":{"accounts":1,"x":1}} | invalid config: unknown field "x"
            {"chainstep":2,"system":"ledger","config":{},"future":1}        | format version 2 is newer
            """)
    void aBadLineIsRefusedWithFileLineAndCause(String line, String cause) {
        assertRefused(() -> Traces.read(HEADER + STEP + line), "t.jsonl:3: ", cause);
    }

    @Test
    void anEmptyFileOrOneWithoutAHeaderIsRefused() {
        assertRefused(() -> Traces.read(""), "t.jsonl:1: ", "the file is empty");
        assertRefused(() -> Traces.read("\uFEFF\n\n"), "t.jsonl:1: ", "the file is empty");
        assertRefused(() -> Traces.read(STEP), "t.jsonl:1: ", "must start with a header");
    }

    @Test
    void anUnclosedBraceIsBlamedOnItsOwnLine() {
        assertRefused(() -> Traces.read(HEADER + STEP.replace("}\n", "\n") + STEP), "t.jsonl:2: ", "noticed on line 3");
    }

    @Test
    void anErrorEndsItsTrace() throws IOException {
        String text = Traces.sample() + STEP;
        assertRefused(() -> Traces.read(text), "t.jsonl:6: ", "ends its trace");
    }

    @Test
    void brokenGzipIsRefused() throws IOException {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(whole)) {
            gzip.write((HEADER + STEP).getBytes(StandardCharsets.UTF_8));
        }
        byte[] wrongChecksum = whole.toByteArray();
        wrongChecksum[whole.size() - 6] ^= 1;
        byte[] notGzip = HEADER.getBytes(StandardCharsets.UTF_8);
        for (byte[] broken : List.of(Arrays.copyOf(whole.toByteArray(), whole.size() - 4), wrongChecksum, notGzip)) {
            Path file = Files.write(folder.resolve("t.jsonl.gz"), broken);
            assertRefused(() -> Traces.read(TraceReader.open(file)), file + ":", "broken gzip");
        }
    }

    @Test
    void aMissingFileOrAFolderIsRefused() {
        Path missing = folder.resolve("missing.jsonl");
        assertRefused(() -> Traces.read(TraceReader.open(missing)), missing + ": ", "no such file");
        assertRefused(() -> Traces.read(TraceReader.open(folder)), folder + ":", "");
    }

    private static void assertRefused(Runnable read, String place, String cause) {
        assertThatThrownBy(read::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(place)
                .hasMessageContaining(cause);
    }
}
