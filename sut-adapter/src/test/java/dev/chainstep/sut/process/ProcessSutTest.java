package dev.chainstep.sut.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Ref;
import dev.chainstep.model.Value;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.Ledger;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.PipelinedSut;
import dev.chainstep.sut.internal.process.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class ProcessSutTest {
    private static final Ledger.Config CONFIG = new Ledger.Config(2);
    private static final Operation PAY = new Ledger.Pay(new Ledger.Account(1), 5);
    private static final Duration PATIENT = Duration.ofSeconds(30);
    private static final Duration HASTY = Duration.ofMillis(200);
    private static final String STARTED = "echo '{\"state\":{\"paid/0\":0}}'";
    private static final String OK = "echo '{\"outcome\":\"ok\"}'";

    @TempDir
    Path folder;

    private PipelinedSut<Ledger.Config> sut;

    @AfterEach
    void noProcessIsLeft() {
        if (sut != null) {
            // Many of these scripts end early, which closing reports.
            Throwable unused = catchThrowable(sut::close);
        }
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    private void open(Duration timeout, String... command) throws Exception {
        sut = (PipelinedSut<Ledger.Config>)
                ProcessSut.factory(Ledger.MODEL, List.of(command), timeout).open();
    }

    private void run(String script, Duration timeout) throws Exception {
        open(timeout, "sh", "-c", "cd '" + folder + "'; " + script);
        sut.start(CONFIG);
    }

    private static String loop(String onHeader, String onOthers) {
        return "while read -r line; do printf '%s\\n' \"$line\" >> requests; case $line in *chainstep*) " + onHeader
                + ";; *) " + onOthers + ";; esac; done";
    }

    private void assertStepFails(SutFailure.Kind kind, String message) {
        assertFails(() -> sut.perform(PAY), kind, message);
    }

    private static void assertFails(ThrowingCallable call, SutFailure.Kind kind, String message) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SutFailure.class, failure -> assertThat(failure.kind()).isEqualTo(kind))
                .hasMessageContaining(message);
    }

    @Test
    void requestsHoldOnlyTheFieldsOfTheProtocolAndARefIsItsResult() throws Exception {
        run(loop(STARTED, OK), PATIENT);
        sut.perform(PAY);
        sut.perform(new Ledger.Close(List.of(new Ref(1, Value.of("0xab")), new Ref(2))));
        assertThat(Files.readAllLines(folder.resolve("requests")))
                .containsExactly(
                        "{\"chainstep\":1,\"system\":\"ledger\",\"config\":{\"accounts\":2}}",
                        "{\"do\":{\"action\":\"pay\",\"account\":1,\"amount\":\"5\"}}",
                        "{\"do\":{\"action\":\"close\",\"channels\":[\"0xab\",null]}}");
    }

    @Test
    void aSutThatNeverSentChangesIsNeverAskedToObserve() throws Exception {
        run(loop(STARTED, OK), PATIENT);
        assertThat(sut.perform(PAY).changes().size()).isZero();
        assertThat(sut.observe()).hasToString("{paid/0: 0}");
        assertThat(Files.readString(folder.resolve("requests"))).doesNotContain("observe");
    }

    @Test
    void aSutThatSentChangesIsAskedToObserve() throws Exception {
        run(
                "read a; " + STARTED + "; read a; echo '{\"outcome\":\"ok\",\"changes\":{\"paid/0\":null}}';"
                        + "read a; echo '{\"state\":{\"paid/7\":7}}'",
                PATIENT);
        assertThat(sut.perform(PAY).changes()).hasToString("{paid/0: null}");
        assertThat(sut.observe()).hasToString("{paid/7: 7}");
    }

    @Test
    void oneProcessServesManyTracesAndUnreadRepliesAreDiscarded() throws Exception {
        run("echo boot >> boots; " + loop(STARTED, OK), PATIENT);
        sut.send(PAY);
        sut.send(PAY);
        sut.start(CONFIG);
        assertThat(sut.perform(PAY).outcome()).isEqualTo(Outcome.OK);
        assertThat(Files.readAllLines(folder.resolve("boots"))).hasSize(1);
    }

    @Test
    void aPartialSutSaysWhatItTakesAndATypoIsNoted() throws Exception {
        run(
                loop("echo '{\"state\":{},\"actions\":[\"pay\",\"opne\",\"restart\"],\"observes\":[\"paid/*\"]}'", OK),
                PATIENT);
        assertThat(sut.support())
                .isEqualTo(Support.DEFAULT.taking("pay", "opne", "restart").observing("paid/*"));
        assertThat(sut.notes()).singleElement().asString().contains("did you mean \"open\"");
    }

    @Test
    void aConfigMayBeDeclined() {
        assertThatThrownBy(() -> run(loop("echo '{\"declined\":\"too few\"}'", OK), PATIENT))
                .isInstanceOf(DeclinedException.class)
                .hasMessage("too few");
    }

    @Test
    void aSutMayExitAfterDecliningAConfig() throws Exception {
        open(
                PATIENT,
                "sh",
                "-c",
                loop("echo '{\"declined\":\"too few\"}'; exit 1", OK).replace(">> requests", ">&2"));
        for (int trace = 0; trace < 2; trace++) {
            assertThatThrownBy(() -> sut.start(CONFIG)).isInstanceOf(DeclinedException.class);
        }
        sut.close();
    }

    @Test
    void aCommandThatCannotStartGivesNoVerdict() throws Exception {
        open(PATIENT, folder.resolve("missing").toString());
        assertThatThrownBy(() -> sut.start(CONFIG))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContainingAll("cannot start", "missing", "No such file");
    }

    @Test
    void dyingBeforeTheFirstReplyGivesNoVerdictWithTheLog() {
        assertThatThrownBy(() -> run("echo 'no module named node' >&2; exit 4", PATIENT))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContainingAll("could not start", "exit status 4", "no module named node");
    }

    @Test
    void dyingInAStepIsAFailureOfThatStepAndTheNextTraceStartsAnew() throws Exception {
        run("read a; " + STARTED + "; read a; " + OK + "; read a; echo 'out of memory' >&2; exit 7", PATIENT);
        for (int trace = 0; trace < 2; trace++) {
            sut.send(PAY);
            sut.send(PAY);
            assertThat(sut.receive().outcome()).isEqualTo(Outcome.OK);
            assertStepFails(SutFailure.Kind.DIED, "exit status 7");
            assertThat(sut.logTail()).isEqualTo("out of memory");
            sut.start(CONFIG);
        }
    }

    @Test
    void anErrorReplyIsAFailureAndTheSutMayExitAfterIt() throws Exception {
        run(loop(STARTED, "echo '{\"error\":\"division by zero\"}'; exit 1"), PATIENT);
        assertStepFails(SutFailure.Kind.ERROR, "division by zero");
        sut.start(CONFIG);
        assertThat(sut.notes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    exit 0                     | DIED  | exit status 0
                    exec sleep 600             | HUNG  | no reply within 0.2 s
                    echo '{"error":"no room"}' | ERROR | no room
                    """)
    void failingOnAResetIsAFailureThatOneTraceAloneShowsToo(String misbehaviour, SutFailure.Kind kind, String message)
            throws Exception {
        run("read a; " + STARTED + "; read a; " + misbehaviour, HASTY);
        assertFails(() -> sut.start(CONFIG), kind, message);
        sut.start(CONFIG);
        assertFails(sut::close, kind, message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"exit 0", "kill -9 $$"})
    void dyingAfterTheLastReplyIsAFailure(String death) throws Exception {
        run(loop(STARTED, OK + "; echo last words >&2; " + death), PATIENT);
        sut.perform(PAY);
        assertFails(sut::close, SutFailure.Kind.DIED, "died with exit status");
        assertThat(sut.logTail()).isEqualTo("last words");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1.2"})
    void aBadExitStatusAtTheEndIsAFailureEvenIfItIsLate(String seconds) throws Exception {
        run(loop(STARTED, OK) + "; sleep " + seconds + "; echo 'cannot flush' >&2; exit 23", PATIENT);
        assertFails(sut::close, SutFailure.Kind.DIED, "exit status 23 at the end of its input");
        assertThat(sut.logTail()).isEqualTo("cannot flush");
    }

    @Test
    void aServerThatWaitsToBeEndedIsNotBlamedForIt() throws Exception {
        run(loop(STARTED, OK) + "; exec sleep 600", HASTY);
        sut.close();
    }

    @Test
    void aFailureIsNotReportedAgainAtTheEnd() throws Exception {
        run(loop(STARTED, "echo '{\"error\":\"division by zero\"}'; exit 1"), PATIENT);
        assertStepFails(SutFailure.Kind.ERROR, "division by zero");
        sut.close();
    }

    @Test
    void aHangUpIsNoFailureOfTheSut() throws Exception {
        run(loop(STARTED, "exit 129"), PATIENT);
        assertThatThrownBy(() -> sut.perform(PAY))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("SIGHUP");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDaemonIsEndedThoughItsParentLeftAtOnce() throws Exception {
        run(loop(STARTED, "(setsid sleep 600 >/dev/null 2>&1 & echo $! > pid); " + OK), PATIENT);
        sut.perform(PAY);
        sut.close();
        assertEnded(folder.resolve("pid"));
    }

    @Test
    void timeBehindCtrlZIsNoHang() throws Exception {
        Process jvm = jvm(Suspended.class, "");
        assertThat(jvm.inputReader().readLine()).isEqualTo("answered");
        assertThat(jvm.waitFor()).isZero();
    }

    @Test
    void aHangIsAFailureEvenIfTheSutIgnoresSignalsAndItsInput() throws Exception {
        run("trap '' TERM; " + STARTED + "; exec sleep 600", HASTY);
        for (int i = 0; i < 10_000; i++) {
            sut.send(PAY);
        }
        assertStepFails(SutFailure.Kind.HUNG, "no reply within 0.2 s");
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    @Test
    void aDescendantThatHoldsThePipesIsEndedWhenItsParentDies() throws Exception {
        run("sleep 600 & echo $! > pid; " + loop(STARTED, "exit 3"), PATIENT);
        assertStepFails(SutFailure.Kind.DIED, "exit status 3");
        assertEnded(folder.resolve("pid"));
    }

    @Test
    void aFloodedLogBlocksNothingAndOnlyItsEndIsKept() throws Exception {
        run(loop(STARTED, "yes noise | head -c 6000000 >&2; echo last words >&2; exit 1"), PATIENT);
        assertStepFails(SutFailure.Kind.DIED, "exit status 1");
        assertThat(sut.logTail()).endsWith("noise\nlast words").hasLineCount(20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    Listening on port 80                       | not valid JSON
                    [1]                                        | expected an object
                    {}                                         | "outcome" is missing
                    {"outcom":"ok"}                            | did you mean "outcome"
                    {"outcome":true}                           | expected a string
                    {"outcome":"ok","changes":{},"state":{}}   | not both
                    {"outcome":"ok","changes":{"paid/1":0.5}}  | floating-point
                    {"outcome":"ok"}{"outcome":"ok"}           | more follows
                    """)
    void whatIsNotProtocolGivesNoVerdictWithTheLine(String line, String cause) throws Exception {
        run(loop(STARTED, "echo '" + line + "'"), PATIENT);
        assertThatThrownBy(() -> sut.perform(PAY))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContainingAll(line, cause);
    }

    @Test
    void anEndlessLineGivesNoVerdict() throws Exception {
        run(loop(STARTED, "yes abc | tr -d '\\n'"), PATIENT);
        assertThatThrownBy(() -> sut.perform(PAY))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContainingAll("limit of 16 MiB", "abcabc");
    }

    @Test
    void supportMustNotChangeBetweenTraces() throws Exception {
        run("read a; " + STARTED + "; read a; echo '{\"state\":{},\"actions\":[]}'", PATIENT);
        assertThatThrownBy(() -> sut.start(CONFIG))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("the same for every trace");
    }

    @Test
    void aSlowSutIsSentNothingAhead() throws Exception {
        run(loop(STARTED, "sleep 0.1; " + OK), PATIENT);
        sut.perform(PAY);
        sut.perform(PAY);
        assertThat(sut.window()).isOne();
    }

    @Test
    void noProcessOutlivesAJvmThatGetsSigterm() throws Exception {
        Path pid = folder.resolve("pid");
        Process jvm = jvm(Parent.class, pid.toString());
        assertThat(jvm.inputReader().readLine()).isEqualTo("ready");
        jvm.destroy();
        assertThat(jvm.waitFor()).isEqualTo(143);
        assertEnded(pid);
    }

    private static Process jvm(Class<?> main, String argument) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), main.getName(), argument).start();
    }

    /** A process that nobody has reaped yet has ended too; it has no command line. */
    private static void assertEnded(Path pid) throws IOException {
        assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
                        .flatMap(process -> process.info().command()))
                .isEmpty();
    }

    static final class Suspended {
        private Suspended() {}

        public static void main(String[] none) {
            String script = "read a; sleep 0.05; kill -STOP $PPID; sleep 1; kill -CONT $PPID; sleep 0.15; echo $0";
            try (ChildProcess child = ChildProcess.start(List.of("sh", "-c", script, "\"answered\""))) {
                child.send(Value.of(true));
                System.out.println(child.receive(Duration.ofMillis(900), Value::asText));
            }
        }
    }

    static final class Parent {
        private Parent() {}

        public static void main(String[] pidFile) throws InterruptedException {
            ChildProcess child = ChildProcess.start(List.of(
                    "sh", "-c", "trap '' TERM; sleep 600 & echo $! > \"$0\"; echo '\"ready\"'; wait", pidFile[0]));
            System.out.println(child.receive(PATIENT, Value::asText));
            Thread.sleep(PATIENT.toMillis());
        }
    }
}
