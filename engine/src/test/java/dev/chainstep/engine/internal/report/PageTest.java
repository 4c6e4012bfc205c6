package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.properties.update.UpdateSystem;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    @TempDir
    Path folder;

    private Value open(Narrator narrator, SystemResult result, String script) throws Exception {
        return Browser.ask(
                ReportFiles.ofRun(Lamps.report(narrator, result, RunOptions.defaults()), folder)
                        .page(),
                script);
    }

    private static List<String> texts(Value answer, String name) {
        return Lists.transform(answer.field(name).asList(), Value::asText);
    }

    @Test
    void aLateEndorsementStandsBetweenItsCutoffAndTheDifference() throws Exception {
        SystemResult result = new UpdateSystem()
                .suite()
                .withFaults("cutoff-ignored")
                .run(RunOptions.defaults().withSeed(1).withoutSaving());
        Value page = open(UpdateSystem.SUITE.parts().narrator, result, """
                const left = node => node.getBoundingClientRect().left;
                const late = document.querySelector('[data-kind="late endorsement"]');
                const cutoff = [...document.querySelectorAll('[data-kind=cutoff]')].at(-1);
                return {
                  inOrder: left(cutoff) <= left(late) && left(late) < left(document.querySelector('.split')),
                  sides: texts('.split > div'), states: texts('.state'), never: texts('.edge.never title'),
                  requirements: texts('#coverage tbody th'),
                };""");
        assertThat(page.field("inOrder").asBoolean()).isTrue();
        assertThat(texts(page, "sides")).contains("model: being-endorsed", "SUT: scheduled");
        assertThat(texts(page, "states")).contains("being-endorsed");
        assertThat(texts(page, "never")).isNotEmpty().allMatch(edge -> edge.endsWith(": never"));
        assertThat(texts(page, "requirements")).contains("U1", "U9 broken", "endorse");
    }

    @Test
    void aLongTraceOfAUsersSystemIsSteppedByKeyboardAndItsHostileTextStaysText() throws Exception {
        Stream<String> steps = Stream.of(
                        Stream.of(
                                Lamps.flip(1, "on"),
                                "{\"do\":{\"action\":\"rollback\",\"steps\":1},\"outcome\":\"ok\",\"changes\":{\"lamp/1\":null}}",
                                "{\"do\":{\"action\":\"restart\"},\"outcome\":\"ok\"}"),
                        IntStream.range(0, 9_996).mapToObj(i -> Lamps.flip(0, i % 2 == 0 ? "on" : "off")),
                        Stream.of(Lamps.flip(2, "<!--<script>" + Lamps.HOSTILE)))
                .flatMap(part -> part);
        Value page = open(Narrator.SILENT, Lamps.check(folder, Lamps.HOSTILE, steps), """
                const answer = {
                  name: texts('.trace-name'), images: document.images.length, differs: texts('tr.differs > *'),
                  elements: document.querySelectorAll('*').length, never: texts('#coverage p'), visited: [],
                };
                for (const key of ['ArrowLeft', 'p', 'Home', 'ArrowRight', 'n']) {
                  press(key);
                  answer.visited.push(...texts('.inspector h3'));
                }
                return {...answer, marks: texts('.mark'), undone: texts('.action.undone .when b'), changed: texts('tr.changed > *')};""");
        assertThat(texts(page, "name")).containsExactly(Lamps.HOSTILE);
        assertThat(page.field("images").asLong()).isZero();
        assertThat(texts(page, "differs"))
                .containsExactly("≠ differs", "lamp/2", "absent", "on", "<!--<script>" + Lamps.HOSTILE);
        assertThat(page.field("elements").asLong()).isLessThan(1000);
        assertThat(texts(page, "never")).contains("never: no-bulb, no-power");
        assertThat(texts(page, "visited"))
                .containsExactly(
                        "Step 9999: flip lamp 0: ok",
                        "Step 3: restart: ok",
                        "Before the first step",
                        "Step 1: flip lamp 1: ok (undone by a fork)",
                        "Step 2: rollback steps 1: ok");
        assertThat(texts(page, "marks")).containsExactlyInAnyOrder("fork", "crash");
        assertThat(texts(page, "undone")).containsExactly("1");
        assertThat(texts(page, "changed")).containsExactly("changed", "lamp/1", "on", "absent", "absent");
    }
}
