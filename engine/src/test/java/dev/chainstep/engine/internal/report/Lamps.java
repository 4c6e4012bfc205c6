package dev.chainstep.engine.internal.report;

import dev.chainstep.model.Answer;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.LockstepAction;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's system with no narrator: lamps that are switched on and off, and a node whose lamp 2 can stick. */
final class Lamps implements Model<Lamps.Config, IdMap<String>> {
    static final String HOSTILE = "</script><img src=x onerror=alert(1)>";
    static final String HEADER = "{\"chainstep\":1,\"system\":\"lamps\",\"config\":{},\"name\":%s}";

    record Config() {}

    record Flip(long lamp) implements Operation {}

    static Suite<Config, IdMap<String>> suite(@Nullable String stuckAt) {
        return Suite.ofConfig(new Lamps(), new Config())
                .withAction(LockstepAction.of("Flip", (state, draw) -> new Flip(draw.below(4))))
                .withSteps(20)
                .withSut(() -> new Node(stuckAt));
    }

    /** Checks a recording of these steps, each a line of JSON. */
    static SystemResult check(Path folder, String name, Stream<String> steps) throws IOException {
        Path file = Files.write(
                folder.resolve("recording.jsonl"),
                Stream.concat(Stream.of(HEADER.formatted(JsonText.write(Value.of(name)))), steps)
                        .toList());
        return suite(null).judge(FileJob.CHECK, file, RunOptions.defaults());
    }

    static String flip(long lamp, String state) {
        return "{\"do\":{\"action\":\"flip\",\"lamp\":%s},\"outcome\":\"ok\",\"changes\":{\"lamp/%1$s\":%s}}"
                .formatted(lamp, JsonText.write(Value.of(state)));
    }

    static Report report(SystemResult result, RunOptions options, String... settings) {
        return report(Narrator.SILENT, result, options, settings);
    }

    static Report report(Narrator narrator, SystemResult result, RunOptions options, String... settings) {
        return new Report(
                List.of(Report.Run.of("chainstep run", options, List.of(settings))),
                List.of(),
                List.of(SystemReport.of(
                        narrator, result, null, Duration.ZERO, finding -> new TraceViews().of(narrator, finding))));
    }

    @Override
    public String name() {
        return "lamps";
    }

    @Override
    public Class<Config> configType() {
        return Config.class;
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return List.of(Flip.class);
    }

    @Override
    public IdMap<String> initial(Config config) {
        return IdMap.empty();
    }

    @Override
    public Answer<IdMap<String>> apply(IdMap<String> lamps, Operation operation) {
        long lamp = ((Flip) operation).lamp;
        return lamp == 3
                ? Answer.rejected("no-bulb")
                : Answer.ok(lamps.put(lamp, lamps.getOrElse(lamp, "off").equals("on") ? "off" : "on"));
    }

    @Override
    public View<IdMap<String>> view() {
        return View.each(lamps -> lamps, View.key("lamp/*", state -> state));
    }

    @Override
    public List<Outcome> reasons() {
        return List.of(new Outcome("no-bulb"), new Outcome("no-power"));
    }

    private static final class Node implements Sut<Config> {
        private final Map<Long, String> lamps = new TreeMap<>();
        private final @Nullable String stuckAt;

        Node(@Nullable String stuckAt) {
            this.stuckAt = stuckAt;
        }

        @Override
        public void start(Config config) {
            lamps.clear();
        }

        @Override
        public Reply perform(Operation operation) {
            long lamp = ((Flip) operation).lamp;
            if (lamp == 3) {
                return Reply.rejected("no-bulb");
            }
            lamps.merge(lamp, "on", (old, on) -> lamp == 2 && stuckAt != null ? stuckAt : old.equals(on) ? "off" : on);
            return Reply.ok();
        }

        @Override
        public Observation observe() {
            Observation state = new Observation();
            lamps.forEach((lamp, value) -> state.put("lamp/" + lamp, value));
            return state;
        }
    }
}
