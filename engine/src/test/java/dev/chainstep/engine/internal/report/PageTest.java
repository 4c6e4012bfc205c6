package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Value;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.report.SystemResult.Insight;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    private static final String HEADING = ".on-screen h2";
    private static final String STEP = ".on-screen .inspector h3";

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser(@TempDir Path profile) throws Exception {
        browser = new Browser(profile);
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    private void open(Report report) throws Exception {
        browser.open(ReportFiles.ofRun(report, folder).page());
    }

    private void open(SystemResult result) throws Exception {
        open(Lamps.report(result, RunOptions.defaults()));
    }

    /** A flip that a rollback undoes, a restart, and flips up to one that shows {@code last}. */
    private SystemResult flips(int steps, String name, String last) throws Exception {
        return Lamps.check(
                folder,
                name,
                Stream.of(
                                Stream.of(
                                        Lamps.flip(1, "on"),
                                        "{\"do\":{\"action\":\"rollback\",\"steps\":1},\"outcome\":\"ok\",\"changes\":{\"lamp/1\":null}}",
                                        "{\"do\":{\"action\":\"restart\"},\"outcome\":\"ok\"}"),
                                IntStream.range(0, steps - 4).mapToObj(i -> Lamps.flip(0, i % 2 == 0 ? "on" : "off")),
                                Stream.of(Lamps.flip(2, last)))
                        .flatMap(part -> part));
    }

    private static String text(String selector) throws Exception {
        return String.join("\n", browser.texts(selector));
    }

    private static void assertHolds(String script) throws Exception {
        assertThat(browser.ask(script).asBoolean()).as(script).isTrue();
    }

    @Test
    void theTreeOfBlocksShowsTheBestBranchAtEachStep() throws Exception {
        String step =
                "{'do':{'action':'receiveBlock','block':{'id':%d,'parent':%d,'height':%d,'transactions':[%s]}},'outcome':'ok'}";
        Path file = Files.write(
                folder.resolve("blocks.jsonl"),
                Stream.of(
                                "{'chainstep':1,'system':'lamps','config':{},'follows':{'style':'longest-branch'}}",
                                step.formatted(1, 0, 1, ""),
                                step.formatted(2, 0, 1, ""),
                                step.formatted(3, 2, 2, "{'action':'flip','lamp':1}"))
                        .map(line -> line.replace('\'', '"'))
                        .toList());
        open(Lamps.suite(null).judge(FileJob.CHECK, file, RunOptions.defaults()));
        assertThat(browser.texts(".on-screen .block.best .id")).containsExactly("0", "2", "3");
        browser.click(browser.middleOf(".on-screen .block:not(.best) rect"));
        assertThat(browser.texts(".on-screen .block.best .id")).containsExactly("0", "1");
        assertThat(browser.texts(".on-screen .block.unsent .id")).containsExactly("2", "3");
    }

    @Test
    void aFileShowsTheLinesThatRanAndThoseThatDidNotAsText() throws Exception {
        SystemResult run = Lamps.check(folder, "calls", Stream.of(Lamps.flip(1, "on")));
        Insight insight = new Insight(
                List.of(new Insight.Source(
                        "src/Lamps.sol",
                        List.of(
                                new Insight.Line(7, "lit = true;", true, false),
                                new Insight.Line(9, Lamps.HOSTILE, false, false)))),
                List.of(new Insight.Calls("flip", false, 8, 2, 0)));
        open(new SystemResult(
                run.system(),
                run.sut(),
                run.seed(),
                run.catalog(),
                run.coverage(),
                insight,
                run.unchecked(),
                run.findings(),
                null,
                run.summary()));
        assertThat(browser.texts("#coverage h3")).startsWith("Functions accepted all 1", "Lines run 1 of 2");
        assertThat(text("#coverage tbody")).contains("25%");
        browser.click(browser.middleOf("#coverage .part summary"));
        browser.ask("until(() => one('.source'))");
        assertThat(browser.texts(".source .ran code")).containsExactly("lit = true;");
        assertThat(browser.texts(".source .not-run code")).containsExactly(Lamps.HOSTILE);
    }

    private static void chooseNextFailure() throws Exception {
        browser.ask("one('select').focus()");
        browser.press("ArrowDown");
    }

    @Test
    void aLateEndorsementStandsBetweenItsCutoffAndTheDifference() throws Exception {
        open(OldRuns.read("late"));
        assertHolds("""
                const late = box('[data-kind="late endorsement"]').left;
                all('[data-kind=cutoff]').at(-1).getBoundingClientRect().left <= late && late < box('.split').left""");
        assertThat(browser.texts(".split > div")).contains("model: being-endorsed", "SUT: scheduled");
        assertThat(browser.texts(".state")).contains("being-endorsed");
        assertThat(browser.texts(".edge.never title")).isNotEmpty().allMatch(edge -> edge.endsWith(": never"));
        assertThat(browser.texts("#coverage tbody th")).contains("U1", "U9 broken", "endorse");
        assertThat(text(".legend"))
                .contains("≠ differs", "→8 a tick", "a moment", "a stretch")
                .doesNotContain("undone");
    }

    @Test
    void aLongTraceIsSteppedByKeyboardAndItsHostileTextStaysText() throws Exception {
        open(flips(10_000, Lamps.HOSTILE, "<!--<script>" + Lamps.HOSTILE));
        assertThat(browser.texts(".trace-name")).containsExactly(Lamps.HOSTILE);
        assertThat(browser.texts("tr.differs > *"))
                .containsExactly("≠ differs", "lamp/2", "absent", "on", "<!--<script>" + Lamps.HOSTILE);
        assertHolds("document.images.length === 0 && all('*').length < 1000");
        for (Map.Entry<String, String> move : List.of(
                Map.entry("ArrowLeft", "Step 9999: flip lamp 0: ok"),
                Map.entry("p", "Step 3: restart: ok"),
                Map.entry("Home", "Before the first step"),
                Map.entry("ArrowRight", "Step 1: flip lamp 1: ok (undone by a rollback)"),
                Map.entry("n", "Step 2: rollback steps 1: ok"))) {
            browser.press(move.getKey());
            assertThat(text(STEP)).isEqualTo(move.getValue());
        }
        assertThat(browser.texts(".action.undone .when b")).containsExactly("1");
        assertThat(browser.texts("tr.changed > *")).containsExactly("changed", "lamp/1", "on", "absent", "absent");
        assertThat(text("#failures")).contains("◆", "rollback", "restart").doesNotContain("fork", "crash");
    }

    @Test
    void theAddressHoldsTheFailureAndTheStep() throws Exception {
        open(OldRuns.read("churn"));
        chooseNextFailure();
        chooseNextFailure();
        browser.press("ArrowLeft");
        browser.ask("until(() => location.hash === '#failure=3&step=4')");
        browser.ask("history.back(); until(() => one('select').selectedIndex === 1)");
        assertThat(text(HEADING)).contains("at step 6 of 6", "from 191 steps");
        browser.ask("history.forward(); until(() => one('select').selectedIndex === 2)");
        browser.visit(browser.ask("location.href").asText());
        assertThat(text(HEADING)).contains("Q8 broken");
        assertThat(text("option:checked")).contains("Q8 broken");
        assertThat(text(STEP)).startsWith("Step 4:");
        browser.ask("location.hash = '#failure=9&step=x'; until(() => one('select').selectedIndex === 0)");
        assertThat(text(STEP)).startsWith("Step 6:");
    }

    @Test
    void theSteppingKeysNeverChooseAnotherFailure() throws Exception {
        open(OldRuns.read("churn"));
        chooseNextFailure();
        browser.press("ArrowLeft");
        assertThat(text(STEP)).startsWith("Step 5:");
        browser.press("Home");
        assertThat(text(STEP)).isEqualTo("Before the first step");
        assertHolds("one('select').selectedIndex === 1");
    }

    @Test
    void theButtonsStayUnderThePointer() throws Exception {
        open(OldRuns.read("late"));
        browser.resize(900, 700);
        browser.ask("one('#coverage details').open = false; scrollTo(0, box('.controls').top - 5)");
        Value back = browser.middleOf(".controls button:nth-child(2)");
        for (int step = 13; step > 0; step--) {
            browser.click(back);
        }
        assertThat(text(STEP)).isEqualTo("Before the first step");
    }

    @Test
    void aClickAnywhereInAColumnChoosesItsStepAtAnyZoom() throws Exception {
        open(flips(149, "long", "dim"));
        browser.click(browser.ask(
                "({x: Math.round(box('.action:nth-last-child(4)').x + 9), y: Math.round(box('.states').y + 9)})"));
        assertThat(text(STEP)).startsWith("Step 147:");
        for (int zoom = 0; zoom < 4; zoom++) {
            browser.press("-");
        }
        for (int step : List.of(149, 75, 1)) {
            browser.click(browser.middleOf(".action:nth-child(" + step + ")"));
            assertThat(text(STEP)).startsWith("Step " + step + ":");
        }
    }

    @Test
    void paperHasEveryFailureWithItsFailingStepAndAllItsDifferences() throws Exception {
        Report churn = OldRuns.read("churn");
        open(churn);
        browser.ask("dispatchEvent(new Event('beforeprint'))");
        browser.emulate("print", "dark");
        browser.resize(718, 1000);
        assertThat(browser.texts(".on-paper h2")).hasSize(4);
        assertThat(browser.texts(".on-paper .action.fails")).hasSize(4);
        assertThat(browser.texts(".on-paper article:first-child tr.differs")).hasSize(18);
        assertHolds("all('.on-paper :is(.fails, .split)').every(node => node.getBoundingClientRect().right <= 718)");
        assertHolds(
                "all('.on-paper :is(.observation, .cause, dd)').every(node => node.scrollHeight <= node.clientHeight + 1)");
        assertHolds(
                "box('.on-screen').height === 0 && getComputedStyle(document.body).backgroundColor === 'rgb(255, 255, 255)'");
        open(flips(9, "short", "dim"));
        browser.ask("dispatchEvent(new Event('beforeprint'))");
        browser.emulate("print", "light");
        assertThat(browser.texts(".on-paper .action .when b"))
                .containsExactly("1", "2", "3", "4", "5", "6", "7", "8", "9");
        assertHolds("getComputedStyle(one('.on-paper .overlay .lost')).backgroundImage === 'none'");
    }

    @Test
    void allTextCanBeReadInALightAndInADarkTheme() throws Exception {
        open(OldRuns.read("late"));
        for (String theme : List.of("light", "dark")) {
            browser.emulate("screen", theme);
            Value seen = browser.ask("""
                    const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3)
                      .reduce((sum, part, i) => sum + [0.2126, 0.7152, 0.0722][i] * (part / 255) ** 2.2, 0.05);
                    const behind = node => {
                      const colour = getComputedStyle(node).backgroundColor;
                      return colour.startsWith('rgba') ? behind(node.parentElement) : luminance(colour);
                    };
                    const contrast = node => Math.exp(Math.abs(Math.log(luminance(getComputedStyle(node).color) / behind(node))));
                    ({dark: behind(document.body) < 0.2,
                      faint: all(':is(header, main) *').filter(node => node.firstChild instanceof Text && contrast(node) < 4.5).map(node => node.outerHTML)})""");
            assertThat(seen.field("dark").asBoolean()).isEqualTo(theme.equals("dark"));
            assertThat(seen.field("faint").asList()).isEmpty();
        }
    }

    @Test
    void aPhoneShowsTheFailingStepWithoutScrollingSideways() throws Exception {
        open(OldRuns.read("late"));
        browser.resize(390, 800);
        assertHolds(
                "document.documentElement.scrollWidth <= 390 && box('.fails').right < 390 && box('.split').right <= 390");
    }

    @Test
    void aDifferenceBlamesNeitherSideAndANarratorsLinesStayLines() throws Exception {
        Narrator wordy = new Narrator() {
            @Override
            public Optional<String> tell(Step step) {
                return Optional.of("One.\nTwo.");
            }
        };
        open(Lamps.report(wordy, flips(5, "short", "dim"), RunOptions.defaults()));
        assertThat(text(HEADING)).startsWith("lamps: the SUT differs from the model at step 5 of 5");
        assertThat(browser.texts(".cause .remark")).containsExactly("One.", "Two.");
    }

    @Test
    void theCommandThatReplaysIsOnTheFirstScreenWithItsFolderAndCanBeCopied() throws Exception {
        RunOptions options = RunOptions.defaults().withSeed(1).withOut(folder).withReplayCommand(file -> "replay it");
        open(Lamps.suite("dim").run(options));
        assertHolds("box('.again').bottom < 250");
        assertThat(text(".again .folder"))
                .isEqualTo(Path.of("").toAbsolutePath().toString());
        browser.ask("addEventListener('copy', () => window.copied = `${getSelection()}`)");
        browser.click(browser.middleOf(".again button"));
        assertThat(browser.ask("copied").asText()).isEqualTo("replay it");
    }

    @Test
    void aPassingRunListsWhatItMissedAtTheTopAndItsMostRejectedActionsFirst() throws Exception {
        open(OldRuns.read("passed"));
        assertThat(text("header .untested"))
                .contains("Properties never exercised: ", "Rejections never met: ", "Situations never reached: ");
        assertThat(text("header")).contains("Most often rejected: ");
        assertHolds("box('header').bottom < 450");
        List<Integer> shares = browser.texts(".part:has(th:nth-child(5)) td:nth-child(4):not(:empty)").stream()
                .map(share -> Integer.valueOf(share.replaceAll("\\D", "")))
                .toList();
        assertThat(shares).hasSizeGreaterThan(5).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void inALongValueOnlyWhatDiffersIsMarked() throws Exception {
        String same = "ab".repeat(20);
        String stored = Files.readString(OldRuns.file("late"))
                .replace(
                        "\"expected\":\"being-endorsed\",\"actual\":\"scheduled\"",
                        "\"expected\":\"%1$sX%1$s\",\"actual\":\"%1$sY%1$s\"".formatted(same));
        open(StoredReport.read(Files.writeString(folder.resolve("long.json"), stored)));
        assertThat(browser.texts("tr.differs mark")).startsWith("X", "Y");
    }

    @Test
    void theKeyFilterIgnoresCaseAndTakesPatterns() throws Exception {
        open(OldRuns.read("late"));
        for (Map.Entry<String, List<String>> filter : Map.of(
                        "IMPL/*", List.of("outcome", "impl/1"),
                        "safetylag", List.of("outcome", "safetyLagEnd"),
                        "sip**/0", List.of("outcome", "sip/0", "sipCommit/0/0"),
                        "(.", List.of("outcome"))
                .entrySet()) {
            browser.type(".filter input", filter.getKey());
            assertThat(browser.texts(".observation tbody th")).isEqualTo(filter.getValue());
        }
    }

    @Test
    void noEdgeOfAGraphTouchesAThirdBox() throws Exception {
        open(OldRuns.read("late"));
        Value touched = browser.ask("""
                all('.graph').flatMap(graph => [...graph.querySelectorAll('.edge')].flatMap(edge => {
                  const ends = edge.querySelector('title').textContent.split(/ → |: /);
                  const path = edge.querySelector('path');
                  const points = Array.from({length: 60}, (unused, i) => path.getPointAtLength(i / 60 * path.getTotalLength()));
                  return [...graph.querySelectorAll('.node')].filter(node => {
                    const {x, y, width, height} = node.getBBox();
                    return !ends.includes(node.textContent)
                      && points.some(point => point.x > x - 4 && point.x < x + width + 4 && point.y > y - 4 && point.y < y + height + 4);
                  }).map(node => `${ends} at ${node.textContent}`);
                }))""");
        assertThat(browser.texts(".edge")).hasSizeGreaterThan(30);
        assertThat(touched.asList()).isEmpty();
    }
}
