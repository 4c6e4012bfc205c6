package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class CheckAdapterCommandTest {
    /** The smallest update node that follows the protocol. Each test changes one piece of it. */
    private static final String NODE = """
            v=0
            while read -r line; do
              case $line in
                '{"chainstep":1,"system":"update"'*) echo '{"state":{"version":'$v'},"actions":["setStake"],"observes":["version"]}' ;;
                *chainstep*) echo '{"declined":"no"}' ;;
                *) echo '{"outcome":"ok"}' ;;
              esac
            done
            exit 0
            """;

    @TempDir
    Path folder;

    private final StringWriter printed = new StringWriter();

    @AfterEach
    void noProcessIsLeft() {
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    private int check(String command) {
        PrintWriter both = new PrintWriter(printed);
        return Main.run(
                both,
                both,
                "check-adapter",
                "update",
                "--traces=2",
                "--step-timeout=500ms",
                "--sut",
                "exec:" + command);
    }

    private int checkNode(String script) throws IOException {
        return check("sh " + Files.writeString(folder.resolve("node.sh"), script));
    }

    @Test
    void aRightAdapterPassesAndIsToldWhatItLeavesOut() throws IOException {
        assertThat(checkNode(NODE)).as(printed::toString).isZero();
        assertThat(printed.toString())
                .contains("does not take", "rollback", "does not report", "slot")
                .doesNotContain("WRONG", "not reached");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    v=0               | echo booting                | WRONG  starts a trace      | it printed: booting
                    "outcome"         | "outcom"                    | WRONG  answers each        | request: {"do":{"action":"setStake"
                    "ok"              | "accepted"                  | WRONG  agrees with         | accepted
                    ["setStake"]      | ["setStake","tikc"]         | WRONG  names only          | did you mean "tick"
                    ["version"]       | ["version","slto"]          | WRONG  agrees with         | did you mean "slot"
                    *) echo '{"out    | *) v=1; echo '{"out         | WRONG  forgets             | version
                    `read -r line`    | `line=$(head -n 1); [ "$line" ]` | WRONG  answers requests that | no reply
                    {"declined":"no"} | {"state":{}}                | WRONG  declines            | "chainstep":2
                    exit 0            | exit 23                     | WRONG  exits               | status 23
                    exit 0            | exec sleep 600              | WRONG  exits               | still ran
                    """)
    void aWrongAdapterIsToldWhichRuleItBrokeAndHow(String piece, String wrong, String rule, String how)
            throws IOException {
        assertThat(checkNode(NODE.replace(piece, wrong))).as(printed::toString).isOne();
        assertThat(printed.toString()).contains(rule, how);
    }

    @Test
    void aCommandThatCannotStartGivesNoVerdict() {
        assertThat(check(folder.resolve("missing").toString())).isEqualTo(ExitStatus.NO_VERDICT);
    }
}
