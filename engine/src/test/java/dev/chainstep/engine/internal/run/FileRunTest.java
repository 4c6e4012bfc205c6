package dev.chainstep.engine.internal.run;

import static dev.chainstep.engine.internal.run.SearchTest.only;
import static dev.chainstep.engine.internal.run.Vault.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.engine.internal.run.VaultNode.Bug;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileRunTest {
    private static final String HEADER = "{'chainstep':1,'system':'vault','config':{'delay':2}}";
    private static final String DEPOSIT = "{'do':{'action':'deposit','user':1,'amount':950}";

    @TempDir
    Path folder;

    private Path file(String... lines) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "trace", ".jsonl"),
                String.join("\n", lines).replace('\'', '"'));
    }

    private static SystemResult check(Path file) {
        return Vault.suite().judge(FileJob.CHECK, file, options());
    }

    @Test
    void checkListsTheFirstFailureOfEveryTraceThatFails() throws IOException {
        String wrong = DEPOSIT + ",'outcome':'ok'}";
        SystemResult result = check(file(
                HEADER,
                wrong,
                wrong,
                HEADER,
                DEPOSIT + ",'outcome':'ok','changes':{'lock/1':'950'}}",
                HEADER,
                DEPOSIT + ",'error':'died'}"));
        assertThat(result.findings())
                .extracting(finding -> finding.trace() + " " + finding.property() + " "
                        + finding.failure().step())
                .containsExactly("trace 1 model 1", "trace 3 sut-error 1");
    }

    @Test
    void aScriptIsNoPassForCheckNorIsAHeaderAlone() throws IOException {
        Path script = file(HEADER, DEPOSIT + "}");
        assertThatThrownBy(() -> check(script))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(script + ":2: the step has no \"outcome\"");
        assertThat(check(file(HEADER)).noVerdict()).contains("nothing was checked");
    }

    @Test
    void aMalformedOperationIsBadInputAtItsLine() throws IOException {
        Path file = file(HEADER, "", "{'do':{'action':'deposit','user':101,'amount':1}}");
        assertThatThrownBy(() -> Vault.suite().replay(file))
                .isInstanceOf(BadInputException.class)
                .hasMessage(file + ":3: deposit: there is no such user");
    }

    @Test
    void aRollbackCountsRejectedStepsButNotChainActionsOrUndoneSteps() throws IOException {
        assertThat(check(file(
                                HEADER,
                                DEPOSIT + ",'outcome':'ok','changes':{'lock/1':950}}",
                                "{'do':{'action':'tick','slots':9},'outcome':'ok','changes':{'slot':9}}",
                                "{'do':{'action':'restart'},'outcome':'ok'}",
                                DEPOSIT + ",'outcome':'rejected'}",
                                "{'do':{'action':'rollback','steps':2},'outcome':'ok','changes':{'slot':0}}",
                                "{'do':{'action':'withdraw','user':1},'outcome':'locked'}",
                                "{'do':{'action':'rollback','steps':99},'outcome':'ok','changes':{'lock/1':null}}"))
                        .passed())
                .isTrue();
    }

    @Test
    void aRestartThatChangesTheObservationBreaksC2() throws IOException {
        assertThat(only(check(file(HEADER, "{'do':{'action':'restart'},'outcome':'ok','changes':{'slot':1}}")))
                        .property())
                .isEqualTo("C2");
    }

    @Test
    void goldenComparesWithTheRecordingInsteadOfTheModel() throws IOException {
        Path capped = file(
                HEADER,
                DEPOSIT + ",'outcome':'ok','changes':{'lock/1':900}}",
                "{'do':{'action':'rollback','steps':1},'outcome':'ok','changes':{'lock/1':null}}");
        assertThat(Vault.with(Bug.CAPS_AMOUNT)
                        .judge(FileJob.GOLDEN, capped, options())
                        .passed())
                .isTrue();
        assertThat(only(Vault.suite().judge(FileJob.GOLDEN, capped, options())).text())
                .contains("recording: 900", "SUT: 950");
    }

    @Test
    void replayingAnActionThatTheSutDoesNotTakeGivesNoVerdict() throws IOException {
        Path file = file(HEADER, DEPOSIT + "}", "{'do':{'action':'restart'}}");
        Suite<Vault.Config, Vault.State> suite = Vault.suite().withSut(() -> new VaultNode() {
            @Override
            public Support support() {
                return Support.DEFAULT;
            }
        });
        assertThatThrownBy(() -> suite.replay(file))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining(":3: the SUT does not take the action restart");
    }

    @Test
    void shrinkWritesANewFile() throws IOException {
        Path file = file(HEADER, "{'do':{'action':'tick','slots':9}}", DEPOSIT + "}", "{'do':{'action':'restart'}}");
        Finding finding = only(Vault.with(Bug.CAPS_AMOUNT)
                .judge(FileJob.SHRINK, file, options().withOut(folder)));
        assertThat(Files.readAllLines(finding.file())).hasSize(2);
        assertThat(Files.readAllLines(file)).hasSize(4);
    }

    @Test
    void theModelCutsALongTraceDownBeforeTheSutSeesIt() throws IOException {
        List<String> lines = new ArrayList<>(List.of(HEADER, "{'do':{'action':'deposit','user':0,'amount':1}}"));
        for (int user = 1; user < 100; user++) {
            lines.add("{'do':{'action':'deposit','user':" + user + ",'amount':1}}");
        }
        Collections.addAll(lines, "{'do':{'action':'tick','slots':1}}", "{'do':{'action':'withdraw','user':50}}");
        AtomicInteger steps = new AtomicInteger();
        Suite<Vault.Config, Vault.State> counted = Vault.suite().withSut(() -> new VaultNode(Bug.EARLY) {
            @Override
            protected Outcome execute(Operation operation) {
                steps.incrementAndGet();
                return super.execute(operation);
            }
        });
        assertThat(only(counted.judge(FileJob.SHRINK, file(lines.toArray(String[]::new)), options()))
                        .length())
                .isEqualTo(2);
        // Two whole runs find the failure and confirm it. All the shrinking together costs less than a third.
        assertThat(steps.get()).isLessThan(3 * 102);
    }

    @Test
    void aFolderIsReplayedWholeAndAnEmptyOneIsNoPass() throws IOException {
        assertThatThrownBy(() -> Vault.suite().replay(folder)).isInstanceOf(BadInputException.class);
        file(HEADER, DEPOSIT + "}");
        file(HEADER, DEPOSIT + "}");
        assertThat(Vault.suite().replay(folder).coverage().traces()).isEqualTo(2);
    }
}
