package dev.chainstep.engine.internal.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextShrinkingTest {
    record Config() {}

    record Pay(String to, String memo) implements Operation {}

    private static final class Refuser implements Sut<Config> {
        @Override
        public void start(Config config) {}

        @Override
        public Reply perform(Operation operation) {
            return Reply.rejected();
        }

        @Override
        public Observation observe() {
            return new Observation();
        }
    }

    @Test
    void aNameStaysWholeAndALongTextIsCut(@TempDir Path out) {
        var model =
                RuleModel.named("pay", Config.class, config -> 0).withRule(Pay.class, (state, pay) -> Answer.ok(state));
        var result = Suite.of(model, draw -> new Config())
                .withAction("pay", (state, draw) -> new Pay("alice", "x".repeat(80)))
                .withSut(Refuser::new)
                .run(RunOptions.defaults().withSeed(1).withTraces(1).withOut(out));
        assertThat(result.findings().get(0).text()).contains("to alice, memo " + "x".repeat(10) + " ");
    }
}
