package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import dev.chainstep.cli.Installed.Ended;
import dev.chainstep.sut.SutProvider;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Java SUT on {@code --classpath}, with a Guava of its own. Its source is in the resource folder {@code own}. */
class ClassPathTest {
    @TempDir
    static Path folder;

    private static String classPath;

    private final StringWriter printed = new StringWriter();

    @BeforeAll
    static void compile() throws Exception {
        Path classes = folder.resolve("classes");
        List<String> words = new ArrayList<>(
                List.of("-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path")));
        try (Stream<Path> sources = Files.list(Path.of("src/test/resources/own"))) {
            sources.map(Path::toString).forEach(words::add);
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(String[]::new)))
                .isZero();
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve(SutProvider.class.getName()), "own.Adapter");
        Path guava = Path.of(ImmutableList.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        classPath = classes + File.pathSeparator + guava;
    }

    private static String[] words(String behaviour) {
        return Stream.concat(
                        Stream.of("run update --seed 1 --traces 2 --steps 20 --sut".split(" ", -1)),
                        Stream.of("own:" + behaviour, "--classpath", classPath, "--out", folder + "/out"))
                .toArray(String[]::new);
    }

    private int run(String behaviour) {
        return Main.run(new PrintWriter(printed), new PrintWriter(printed), words(behaviour));
    }

    @Test
    void itRunsOnItsOwnGuavaAndStillUsesTheGuavaAndVavrTypesOfTheApi() {
        assertThat(run("libraries")).as(printed::toString).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"exit", "halt", "exitByReference"})
    void endingTheJvmInAStepIsAFailureThatIsShrunk(String behaviour) {
        assertThat(run(behaviour)).as(printed::toString).isEqualTo(ExitStatus.FAILED);
        assertThat(printed.toString()).contains("at step 2 of 2", "with status 0", "own.Adapter");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"https://me:k3y@node.test:8545", "wss://node.test:8545/v3/k3y", "http://node.test:8545?k3y"})
    void filesHoldOnlyTheHostOfAUrl(String url) {
        assertThat(run(url)).isEqualTo(ExitStatus.FAILED);
        assertThat(printed.toString()).contains(url);
        assertThat(folder.resolve("out").toFile().listFiles())
                .allSatisfy(file -> assertThat(file).content().doesNotContain("k3y"))
                .anySatisfy(file -> assertThat(file).content().contains("://node.test:8545/<hidden>"));
    }

    @Test
    void anExitThatReachesNoStepIsNoPassEither() {
        assertThat(run("exitInTheBackground")).isEqualTo(ExitStatus.NO_VERDICT);
        assertThat(printed.toString()).contains("with status 0");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void whatItPrintsStaysOutOfTheSummaryAndOnlyItsEndIsShown(@TempDir Path home) throws Exception {
        Ended ended = Installed.in(home).run("./chainstep '" + String.join("' '", words("noisy")) + "' --json");
        assertThat(ended.out()).startsWith("{\"seed\":1,\"verdict\":\"failed\"").hasLineCount(1);
        assertThat(ended.err()).contains("last words").hasSizeLessThan(10_000);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDaemonThatItStartsEndsWithTheRun(@TempDir Path home) throws Exception {
        Ended ended = Installed.in(home).run("./chainstep '" + String.join("' '", words("spawn")) + "' >&2; cat pid");
        assertThat(ProcessHandle.of(Long.parseLong(ended.out().strip()))
                        .flatMap(process -> process.info().command()))
                .isEmpty();
    }
}
