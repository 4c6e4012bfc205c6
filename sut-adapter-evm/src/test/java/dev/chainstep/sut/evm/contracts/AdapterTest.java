package dev.chainstep.sut.evm.contracts;

import static dev.chainstep.sut.evm.contracts.Samples.BRIEFLY;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Range;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.evm.contracts.Deployed.ContractAdapter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdapterTest {
    record Config() {}

    record Move(@Range(min = -1000, max = 1000) int to) implements Operation {}

    record Adapter(Deployed contracts, String function) implements ContractAdapter<Config> {
        @Override
        public void begin(Config config) {
            contracts.watch("level", "TwoAsserts.level");
        }

        @Override
        public Reply perform(Operation operation) {
            return contracts.send("alice", function, ((Move) operation).to);
        }
    }

    private static Suite<Config, Integer> suite(String function, int highest) {
        RuleModel<Config, Integer> model = RuleModel.named("lift", Config.class, config -> 0)
                .withRule(
                        Move.class,
                        (level, move) ->
                                move.to < -900 ? Answer.rejected("too-low") : Answer.ok(Math.min(move.to, highest)))
                .withKeys(View.key("level", level -> level));
        return Suite.of(model).withSut(Samples.named("TwoAsserts").sut(contracts -> new Adapter(contracts, function)));
    }

    @Test
    void functionsAreCalledByNameAndAnErrorsNameIsTheReason() {
        assertThat(suite("TwoAsserts.move", 1000)
                        .check(BRIEFLY.withTraces(20))
                        .coverage()
                        .outcomes()
                        .get("move"))
                .containsOnlyKeys("ok", "too-low");
    }

    @Test
    void aDifferenceShowsTheCallsAndBecomesAFoundryTestOfWhatTheModelSays(@TempDir Path folder) throws IOException {
        Finding found = suite("TwoAsserts.move", 4)
                .run(BRIEFLY.withTraces(20).withOut(folder))
                .findings()
                .get(0);
        assertThat(found.text()).contains("alice: TwoAsserts.move(to: 5)", "emit TwoAsserts.Moved");
        assertThat(Files.readString(
                        Path.of(requireNonNull(found.file()).toString().replace(".jsonl", ".t.sol"))))
                .contains("\"level()\"", "0004\")");
    }

    @Test
    void aMistypedFunctionGivesNoVerdict() {
        assertThat(suite("TwoAsserts.mvoe", 1000).run(BRIEFLY).noVerdict())
                .contains("did you mean \"TwoAsserts.move\"?");
    }
}
