package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.cli.Installed.Ended;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LauncherTest {
    private static final String RUN = " run quorum --seed 1 --traces 1 --steps 20";

    private Installed installed;

    @BeforeEach
    void install(@TempDir Path folder) throws IOException {
        installed = Installed.in(folder);
    }

    @Test
    void aUserMayChooseAnotherCollector() throws Exception {
        Ended ended = installed.run("JAVA_OPTS=-XX:+UseG1GC ./chainstep --version");
        assertThat(ended.status()).isZero();
        assertThat(ended.out()).startsWith("chainstep ");
    }

    @Test
    void aChildOfTheShellThatBecameTheJvmIsLeftAlone() throws Exception {
        Ended ended = installed.run("sleep 60 & echo $!; exec ./chainstep --version >&2");
        ProcessHandle child =
                ProcessHandle.of(Long.parseLong(ended.out().strip())).orElseThrow();
        assertThat(child.info().command()).isPresent();
        child.destroy();
    }

    @Test
    void aJvmThatCannotStartGivesNoVerdictAndSaysWhy() throws Exception {
        Ended ended = installed.run("JAVA_TOOL_OPTIONS=-XX:+NoSuchOption ./chainstep" + RUN);
        assertThat(ended.status()).isEqualTo(ExitStatus.NO_VERDICT);
        assertThat(ended.err()).contains("Java cannot start", "NoSuchOption");
    }

    @Test
    void aSummaryThatCannotBeWrittenIsNoPass() throws Exception {
        Ended ended = installed.run("./chainstep" + RUN + " --json >/dev/full");
        assertThat(ended.status()).isEqualTo(ExitStatus.NO_VERDICT);
        assertThat(ended.err()).contains("cannot write to standard output");
    }

    @Test
    void filesKeepTheirNamesInAnAsciiLocale() throws Exception {
        Ended ended =
                installed.run("mkdir tést; cd tést; LC_ALL=C ../chainstep" + RUN + " --out où >&2; cd ..; echo t*st/*");
        assertThat(ended.out()).isEqualTo("tést/où\n");
    }

    @Test
    void withoutTheLauncherANameThatJavaCannotSpellIsRefused() throws Exception {
        Ended ended = installed.run("mkdir tést; cd tést; LC_ALL=C \"$JAVA_HOME/bin/java\" -cp '"
                + System.getProperty("java.class.path") + "' " + Main.class.getName() + RUN + "; echo $? ../t*st");
        assertThat(ended.out()).isEqualTo("2 ../tést\n");
        assertThat(ended.err()).contains("LC_ALL=C.UTF-8");
    }
}
