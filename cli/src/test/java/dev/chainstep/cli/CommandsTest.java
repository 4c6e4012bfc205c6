package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    private record Ran(int status, String out, String err) {}

    @TempDir
    Path folder;

    private Ran chainstep(String words, Object... more) {
        List<String> arguments = new ArrayList<>(Splitter.on(' ').splitToList(words));
        Stream.of(more).map(Object::toString).forEach(arguments::add);
        if (!arguments.get(0).equals("explain")) {
            Collections.addAll(arguments, "--out", folder.resolve("out put").toString());
        }
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
        return new Ran(status, out.toString(), err.toString());
    }

    /** Traces hold no floating-point numbers, so their parser takes none. */
    private static Value json(Ran ran) {
        return JsonText.parse(ran.out.replaceAll("\"cpuSeconds\":[0-9.]+", "\"cpuSeconds\":0"));
    }

    @Test
    void runWithNoSystemRunsAllAndPrintsOneJsonObject() {
        Ran ran = chainstep("run --seed 1 --traces 4 --json");
        assertThat(ran.status).isZero();
        assertThat(json(ran).asObject())
                .containsKeys("seed", "steps", "accepted", "cpuSeconds", "coverage")
                .containsEntry("traces", Value.of(12))
                .containsEntry("failures", Value.list());
        assertThat(ran.err).contains("update: passed", "quorum: passed", "boundary: passed");
    }

    @Test
    void aFailureIsSavedAndThenReplayedCheckedShrunkAndExplained() {
        Ran found = chainstep("run update --seed 1 --fault cutoff-ignored --json");
        Value failure = json(found).field("failures").asList().get(0);
        String file = failure.field("file").asText();
        assertThat(found.status).isOne();
        assertThat(failure.field("property").asText()).isEqualTo("U9");
        assertThat(failure.field("again").asText()).endsWith("replay '" + file + "' --fault cutoff-ignored");
        assertThat(chainstep("replay --fault cutoff-ignored", file).status).isOne();
        assertThat(chainstep("replay --sut builtin", file).status).isZero();
        for (String forgetful : List.of("replay", "shrink", "replay --fault stability-off-by-one")) {
            Ran refused = chainstep(forgetful, file);
            assertThat(refused.status).as(forgetful).isNotZero();
        }
        assertThat(chainstep("replay", file).status).isEqualTo(2);
        assertThat(chainstep("shrink", file).err).contains("builtin --fault cutoff-ignored", "--sut builtin");
        assertThat(chainstep("replay --golden", file).status).isOne();
        assertThat(chainstep("replay --golden --fault cutoff-ignored", file).status)
                .isZero();
        assertThat(chainstep("check", file).status).isOne();
        assertThat(chainstep("shrink --fault cutoff-ignored", file).out).contains("U9 broken", "shrunk from");
        assertThat(chainstep("explain", file, "impl/*").out).contains("being-endorsed", "scheduled");
    }

    @Test
    void whatARunRecordsPassesCheckAndIsNeverOverwrittenByItsOwnReplay() {
        Path recording = folder.resolve("recording.jsonl.gz");
        Ran ran = chainstep("run --seed 2 --traces 5 --json --record", recording);
        assertThat(json(chainstep("check --json", recording)).field("steps"))
                .isEqualTo(json(ran).field("steps"));
        assertThat(chainstep("replay --record", recording, recording).err).contains("would overwrite an input");
    }

    @Test
    void faultsAreListedAndHunted() {
        assertThat(chainstep("faults").out).contains("cutoff-ignored", "minimum-exclusive", "pledge-per-shard");
        Ran hunt = chainstep("faults update --hunt --seed 1 --fault stability-off-by-one --json");
        assertThat(hunt.status).isZero();
        assertThat(json(hunt).field("faults").asList())
                .singleElement()
                .satisfies(fault -> assertThat(fault.field("found").asBoolean()).isTrue());
        assertThat(chainstep("faults update --hunt --seed 1 --traces 1 --steps 1 --fault cutoff-ignored").status)
                .isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run updte                          | did you mean "update"
            run token                          | your own needs --classpath
            run update --fault cutof-ignored   | did you mean "cutoff-ignored"
            run update --known nothing         | unknown known defect "nothing"
            run update --set stabilityWindow=0 | stabilityWindow
            run update --set stabilityWindo=1  | did you mean "stabilityWindow"
            run --scenario nothing             | unknown scenario
            run --sut exe:x                    | did you mean "exec"
            run --traces 0                     | --traces must be 1 or more
            run --time soon                    | not a length of time
            run --shard 3/2 --seed 1           | I from 1 to N
            run --shard 1/2                    | needs --seed
            run --classpath nowhere.jar        | no such file
            check nowhere.jsonl                | nowhere.jsonl: no such file
            """)
    void badUsageExitsWith2AndNamesTheCause(String words, String cause) {
        Ran ran = chainstep(words);
        assertThat(ran.status).isEqualTo(2);
        assertThat(ran.err).contains(cause).doesNotContain("\tat ");
    }
}
