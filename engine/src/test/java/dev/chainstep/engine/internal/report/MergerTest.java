package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.properties.Progress;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergerTest {
    private static final RunOptions WHOLE =
            RunOptions.defaults().withSeed(1).withTraces(48).withoutSaving();

    @TempDir
    Path folder;

    private void store(RunOptions options, String... settings) {
        ReportFiles.ofRun(
                Lamps.report(Lamps.suite(null).run(options), options, settings),
                folder.resolve("shard " + options.shard()));
    }

    private Report merged() {
        return Merger.merge(List.of(folder));
    }

    private void assertRefused(String problem) {
        assertThat(merged().verdict()).isEqualTo(Verdict.NO_VERDICT);
        assertThat(merged().problems()).anyMatch(each -> each.contains(problem));
    }

    @Test
    void allTheShardsAddUpToTheWholeRunAlsoWhenMergedTwice() {
        IntStream.rangeClosed(1, 3).forEach(shard -> store(WHOLE.withShard(shard, 3)));
        ReportFiles.ofMerge(merged(), folder);
        assertThat(merged().verdict()).isEqualTo(Verdict.PASSED);
        assertThat(merged().systems())
                .isEqualTo(Lamps.report(Lamps.suite(null).run(WHOLE), WHOLE).systems());
    }

    @Test
    void aMissingShardIsNoPass() {
        store(WHOLE.withShard(2, 3));
        assertRefused("missing: shard 1/3, 3/3 (lamps)");
    }

    @Test
    void aRepeatedShardIsNoPass() {
        IntStream.of(1, 2, 2).forEach(shard -> store(WHOLE.withShard(shard, 2)));
        assertRefused("shard 2/2 is there more than once");
    }

    @Test
    void aShardOfAnotherSeedBudgetOrSplitIsNoPass() {
        store(WHOLE.withShard(1, 2), "--traces 48");
        store(WHOLE.withSeed(2).withShard(2, 3), "--traces 49");
        assertRefused("--seed 2, 3 shards, --traces 49 against --seed 1, 2 shards, --traces 48");
    }

    @Test
    void aShardThatWasStoppedIsNoPass() {
        store(WHOLE.withShard(1, 2));
        Progress stopped = new Progress();
        stopped.stop();
        store(WHOLE.withShard(2, 2).withProgress(stopped));
        assertThat(merged().verdict()).isEqualTo(Verdict.NO_VERDICT);
    }

    @Test
    void aFolderWithoutARunIsNoPass() throws IOException {
        Path empty = Files.createDirectory(folder.resolve("empty"));
        assertThatThrownBy(this::merged).isInstanceOf(BadInputException.class).hasMessageContaining("holds no run");
        store(WHOLE);
        assertThat(Merger.merge(List.of(folder, empty)).verdict()).isEqualTo(Verdict.NO_VERDICT);
    }

    @Test
    void aFailureOutranksAMissingShardAndIsFoundWhereItsFolderWent() throws IOException {
        RunOptions options = WHOLE.withShard(1, 2)
                .withOut(folder.resolve("there"))
                .withReplayCommand(file -> "replay " + Printable.shellWord(file.toString()));
        ReportFiles.ofRun(Lamps.report(Lamps.suite("dim").run(options), options), folder.resolve("there"));
        Files.move(folder.resolve("there"), folder.resolve("moved"));
        FailureReport failure = merged().systems().get(0).failures().get(0);
        assertThat(merged().verdict()).isEqualTo(Verdict.FAILED);
        assertThat(Path.of(failure.file())).exists();
        assertThat(failure.text()).contains("moved").doesNotContain("there");
    }

    private void storeFailure(RunOptions options) {
        ReportFiles.ofRun(Lamps.report(Lamps.suite("dim").run(options), options), folder);
    }

    @Test
    void aFailureThatSeveralShardsFoundIsListedOnce() {
        IntStream.rangeClosed(1, 3).forEach(shard -> storeFailure(WHOLE.withShard(shard, 3)));
        assertThat(merged().systems().get(0).failures()).hasSize(1);
        assertThat(merged().systems().get(0).headline()).startsWith("FAILED, 1 failure in");
    }

    @Test
    void runsThatAreNoShardsKeepTheirOwnFailures() {
        storeFailure(WHOLE);
        storeFailure(WHOLE.withSeed(2));
        assertThat(merged().systems().get(0).failures()).hasSize(2);
    }

    @Test
    void differentFailuresStayApart() throws Exception {
        SystemReport four = OldRuns.read("churn").systems().get(0);
        assertThat(four.plus(four).withoutRepeats().failures()).isEqualTo(four.failures());
    }

    @Test
    void aStoredRunThatIsNewerOrCutOffIsRefused() throws IOException {
        store(WHOLE);
        Path file = StoredReport.in(folder).get(0);
        String stored = Files.readString(file);
        Files.writeString(file, stored.replace("\"chainstepRun\":1", "\"chainstepRun\":2"));
        assertThatThrownBy(this::merged)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), "version 2");
        Files.writeString(file, stored.substring(0, 200));
        assertThatThrownBy(this::merged).isInstanceOf(BadInputException.class).hasMessageContaining(file.toString());
    }
}
