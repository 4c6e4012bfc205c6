package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.internal.json.RecordForm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReportFilesTest {
    private static final String NASTY = Lamps.HOSTILE + " ]]> | `x` [a](b) @all \033[2J\0\n# é";

    @TempDir
    Path folder;

    private String written(Report report, String suffix) throws IOException {
        ReportFiles.ofRun(report, folder);
        return Files.readString(folder.resolve(report.runs().get(0).id() + suffix));
    }

    private Report nasty() throws IOException {
        return Lamps.report(Lamps.check(folder, NASTY, Stream.of(Lamps.flip(0, NASTY))), RunOptions.defaults());
    }

    private static Document parse(String xml) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)));
    }

    @Test
    void aFailedCheckNamesItsPage() throws IOException {
        assertThatThrownBy(() -> Lamps.suite("dim")
                        .check(RunOptions.defaults().withSeed(1).withOut(folder)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("report: " + folder)
                .satisfies(ReportFilesTest::assertNamesAPageWithADimLamp);
    }

    static void assertNamesAPageWithADimLamp(Throwable failure) {
        String page = failure.getMessage().replaceFirst("(?s).*report: ", "").strip();
        assertThat(Path.of(page)).content(StandardCharsets.UTF_8).contains("\"actual\":\"dim\"");
    }

    @Test
    void aFolderThatCannotBeWrittenLosesNoFailure() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("out");
        assertThatThrownBy(() -> Lamps.suite("dim")
                        .check(RunOptions.defaults().withSeed(1).withOut(blocked)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("SUT: dim", "no report: cannot write to");
    }

    @Test
    void twoRunsOfOneSeedKeepTheirOwnFiles() {
        RunOptions options = RunOptions.defaults().withSeed(1).withTraces(1);
        SystemResult result = Lamps.suite(null).run(options);
        ReportFiles.ofRun(Lamps.report(result, options), folder);
        ReportFiles.ofRun(Lamps.report(result, options), folder);
        assertThat(folder.toFile().list()).hasSize(8);
    }

    @Test
    void theXmlIsWellFormedWhateverTheText() throws Exception {
        Document xml = parse(written(nasty(), ".junit.xml"));
        Element failure = (Element) xml.getElementsByTagName("failure").item(0);
        assertThat(((Element) failure.getParentNode()).getAttribute("name")).isEqualTo("model");
        assertThat(failure.getAttribute("message")).startsWith(Printable.line(NASTY));
        assertThat(failure.getTextContent()).contains("SUT: " + Printable.line(NASTY));
        assertThat(((Element) xml.getElementsByTagName("testsuite").item(0)).getAttribute("failures"))
                .isEqualTo("1");
        assertThat(xml.getElementsByTagName("img").getLength()).isZero();
    }

    @Test
    void theXmlHasTimesAndNamesThatAreTheSameForEverySeed() throws Exception {
        Report churn = OldRuns.read("churn");
        SystemReport old = churn.systems().get(0);
        SystemReport timed = new SystemReport(
                old.system(),
                "",
                null,
                List.of(),
                List.of(),
                old.failureCount(),
                old.failures(),
                old.reached(),
                33_000);
        String xml = JUnitXml.of(new Report(churn.runs(), List.of(), List.of(timed)));
        NodeList cases = parse(xml).getElementsByTagName("testcase");
        List<Element> all = IntStream.range(0, cases.getLength())
                .mapToObj(i -> (Element) cases.item(i))
                .toList();
        assertThat(xml).containsPattern("<testsuite .* time=\"33.000\"");
        assertThat(all.stream()
                        .mapToDouble(each -> Double.parseDouble(each.getAttribute("time")))
                        .sum())
                .isBetween(32.9, 33.001);
        assertThat(all)
                .map(each -> each.getAttribute("name"))
                .startsWith("model", "model (2)", "Q8", "Q10")
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"late", "churn", "passed"})
    void aRunThatTheFirstReleaseStoredOpensWhole(String name) throws Exception {
        String rewritten = StoredReport.write(RecordForm.valueOf(OldRuns.read(name)));
        assertThat(rewritten).isEqualTo(Files.readString(OldRuns.file(name)));
    }

    @Test
    void aRunWithoutAVerdictIsAnErrorInTheXml() throws Exception {
        RunOptions stopped = RunOptions.defaults();
        stopped.progress().stop();
        Document xml = parse(written(Lamps.report(Lamps.suite(null).run(stopped), stopped), ".junit.xml"));
        assertThat(((Element) xml.getElementsByTagName("error").item(0)).getAttribute("message"))
                .contains("stopped");
    }

    @Test
    void markdownHoldsForeignTextOnlyEscapedOrAsCode() throws IOException {
        String markdown = written(nasty(), ".md");
        assertThat(markdown).startsWith("## Chainstep: FAILED").doesNotContain("\033", "\0");
        assertThat(markdown.lines().filter(line -> line.contains("onerror") && !line.startsWith("    ")))
                .singleElement()
                .asString()
                .startsWith(
                        "### \\</script\\>\\<img src=x onerror=alert(1)\\> \\]\\]\\> \\| \\`x\\` \\[a\\](b) \\@all");
    }

    @Test
    void aStoredRunReadsBackAsItWasWritten() throws IOException {
        Report report = Lamps.report(
                Lamps.check(folder, "0.50", Stream.of(Lamps.flip(0, "007"))),
                RunOptions.defaults().withSeed(Long.MIN_VALUE),
                "1/2");
        ReportFiles.ofRun(report, folder);
        assertThat(StoredReport.read(StoredReport.in(folder).get(0))).isEqualTo(report);
    }

    @Test
    void aTraceThatIsTooLargeKeepsItsEndAndTheStateBeforeIt() throws IOException {
        Finding finding = Lamps.check(
                        folder, "long", Stream.of(Lamps.flip(1, "on"), Lamps.flip(0, "on"), Lamps.flip(0, "on")))
                .findings()
                .get(0);
        TraceView view = new TraceViewBuilder(Narrator.SILENT, finding, finding.evidence()).build(1);
        assertThat(view.omitted()).isEqualTo(2);
        assertThat(view.steps()).hasSize(1);
        assertThat(view.start())
                .map(change -> view.keys().get(change.key()) + " " + change.value())
                .containsExactly("lamp/1 on", "lamp/0 on");
    }

    @Test
    void aNarratorThatThrowsCostsOnlyItsWords() {
        Narrator confused = new Narrator() {
            @Override
            public List<Mark> marks(Branch branch) {
                throw new IllegalStateException("no such lamp");
            }
        };
        SystemResult result = Lamps.suite("dim")
                .withNarrator(confused)
                .run(RunOptions.defaults().withSeed(1).withoutSaving());
        assertThat(new TraceViews().of(confused, result.findings().get(0)).differences())
                .hasSize(1);
    }
}
