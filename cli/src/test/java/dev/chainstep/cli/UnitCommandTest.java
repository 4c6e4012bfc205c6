package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.chainstep.model.Value;
import dev.chainstep.sut.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class UnitCommandTest {
    /** Shard 0 pays an account. A fixture that names a thief makes it keep the sum in memory alone. */
    private static final String UNIT = """
            save() { echo "$next $of $sum $total" >"$folder/db"; }
            while read -r line; do
              number=${line##*:} number=${number%\\}}
              case $line in
                *fixture*) folder=${line#*folder\\":\\"} folder=${folder%%\\"*} next=null of=null sum=0 total=0
                           case $line in *reopen*) read -r next of sum total <"$folder/db" ;; *) save ;; esac
                           case $line in *thief*) sum=0 ;; esac
                           echo '{"reopens":true}' ;;
                *dump*) echo '{"stores":{"db":{"job":{"at":{"next":'$next',"of":'$of'},"pid":'$$'},"paid/00ff":'$total'}}}' ;;
                *initialize*) shards=$number start=0
                              if [ "$of" != null ]; then shards=$of start=$next; elif [ "$total" != 0 ]; then start=$shards; fi
                              echo '{"startShard":'$start',"totalShards":'$shards'}' ;;
                *finalize*) if [ "$of" != null ]; then total=$((sum + 1)) next=null of=null; save; fi; echo '{}' ;;
                *) next=$((number + 1)) of=$shards
                   if [ "$number" = 0 ]; then sum=5; fi
                   save; echo '{}' ;;
              esac
            done
            """;

    private static final String FILE = """
            \uFEFF# As an editor on Windows saves it.
            --name=pay
            --sut 'exec:sh pay.sh'
            --stores db
            --phases pay   # the only one
            --sharded paid/{hex}
            --cursor-store db
            --cursor job
            --cursor-fields at.next, at.of
            --ignore job=pid
            --crash-at 1
            --opt-out B6=each kill takes time
            --fixture fixtures
            --golden golden
            """.replace("\n", "\r\n");

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private Path file;

    @BeforeEach
    void writeTheUnit() throws IOException {
        Files.writeString(folder.resolve("pay.sh"), UNIT);
        Files.writeString(Files.createDirectory(folder.resolve("fixtures")).resolve("a.json"), "{}");
        file = Files.writeString(folder.resolve("pay.unit"), FILE);
    }

    @AfterEach
    void noProcessIsLeft() {
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    private int run(String... options) {
        out.getBuffer().setLength(0);
        List<String> words = Lists.newArrayList("unit", file.toString(), "--out", folder + "/out");
        Collections.addAll(words, options);
        return Main.run(new PrintWriter(out), new PrintWriter(err), words.toArray(String[]::new));
    }

    @Test
    void aGoldenFileIsWrittenOnRequestAndThenHolds() {
        assertThat(run()).isOne();
        assertThat(out.toString()).contains("there is no golden file", "--update-golden");

        assertThat(run("--update-golden")).isZero();
        assertThat(folder.resolve("golden/a.json")).content().contains("\"paid/00ff\": 6");

        assertThat(run()).isZero();
        assertThat(out.toString()).containsPattern("B1 +golden +held").containsPattern("B3 .* held +3 crash points");
    }

    @Test
    void aFailureIsShrunkSavedAndReportedInEveryFormAndReplays() throws IOException {
        Path fixture = Files.writeString(folder.resolve("b.json"), "{\"people\":[\"ann\",\"thief\",\"bo\"]}");

        assertThat(run("--fixture", fixture.toString(), "--json")).isOne();

        Value failure = Json.parse(out.toString().replaceAll("\"cpuSeconds\":[0-9.]+,", ""))
                .field("failures")
                .asList()
                .get(0);
        String saved = failure.field("file").asText();
        assertThat(failure.field("property").asText()).isEqualTo("B3");
        assertThat(Path.of(saved)).content().isEqualToIgnoringWhitespace("{\"people\":[\"thief\"]}");
        assertThat(failure.field("again").asText()).endsWith("unit --fixture " + saved + " " + file);
        assertThat(written(".junit.xml")).contains("<failure", "B3 broken", "name=\"B5\"");
        assertThat(written(".html")).contains("B3 broken");
        assertThat(run("--fixture", saved)).isOne();
    }

    private String written(String ending) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            return Files.readString(files.filter(each -> each.toString().endsWith(ending))
                    .findAny()
                    .orElseThrow());
        }
    }

    @Test
    void aUnitThatDoesNotReopenGetsNoVerdictUntilItSaysWhy() throws IOException {
        Files.writeString(
                folder.resolve("pay.sh"),
                UNIT.replace("\"reopens\":true", "").replace("*dump*)", "*crash*) echo '{}' ;; *dump*)"));
        String fixture = folder.resolve("fixtures").toString();

        assertThat(run("--fixture", fixture)).isEqualTo(3);
        assertThat(run("--fixture", fixture, "--no-kill", "it is in memory")).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --sharde a/*         | pay.unit:15: unknown option "--sharde"; did you mean "--sharded"?
            --sharded a/{hash}   | pay.unit:15: a/{hash} may mark one whole segment
            --crash-at 3         | pay.unit:15: a shard count must divide 256
            --name other         | pay.unit:15: option '--name' (NAME) should be specified only once
            name: pay            | pay.unit:15: expected an option
            --ignore-store wal   | unknown store "wal"
            --fixture pay.sh     | pay.sh:1: not valid JSON
            --fixture golden/a.json | a.json: no such file
            """)
    void aBadLineIsNamed(String line, String message) throws IOException {
        Files.writeString(file, FILE + line);

        assertThat(run()).isEqualTo(2);
        assertThat(err.toString()).contains(message);
    }

    @Test
    void aFixtureIsNeverOverwrittenByAGoldenFile() {
        assertThat(run("--golden", folder + "/fixtures", "--update-golden")).isEqualTo(2);
        assertThat(folder.resolve("fixtures/a.json")).hasContent("{}");
    }
}
