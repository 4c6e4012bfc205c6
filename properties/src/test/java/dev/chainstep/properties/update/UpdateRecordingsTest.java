package dev.chainstep.properties.update;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.rules.UpdateModel;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.simulator.update.UpdateNodes;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpdateRecordingsTest {
    private static final class ModelAsSut implements Sut<UpdateConfig> {
        private final UpdateModel model = new UpdateModel();
        private @Nullable UpdateState state;

        @Override
        public void start(UpdateConfig config) {
            state = model.initial(config);
        }

        @Override
        public Reply perform(Operation operation) {
            UpdateState before = requireNonNull(state);
            Answer.Exactly<UpdateState> answer = (Answer.Exactly<UpdateState>) model.apply(before, operation);
            state = answer.nextOr(before);
            return Reply.of(answer.outcome()).withChanges(model.view().changes(before, state));
        }

        @Override
        public Observation observe() {
            return model.view().observe(requireNonNull(state));
        }
    }

    @ParameterizedTest
    @CsvSource({"examples.jsonl, 15", "recorded.jsonl.gz, 300"})
    void modelAndNodeMatchThePrototype(String file, int traces) throws Exception {
        List<Recording> recordings = Recording.readAll(file);
        assertThat(recordings).hasSize(traces);
        for (Recording recording : recordings) {
            assertThat(recording.firstDifference(new ModelAsSut()))
                    .as("model, %s", recording.name())
                    .isZero();
            assertThat(recording.firstDifference(new UpdateNodes().create(Set.of())))
                    .as("node, %s", recording.name())
                    .isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "float-threshold-small, 6",
        "float-threshold-large, 6",
        "float-fifty-one, 14",
        "version-not-increasing, 17",
        "stale-queue-entry, 17",
        "zero-stake-activation, 13",
        "period-end-overflow, 4"
    })
    void eachDefectOfThePrototypeIsReproducedByItsFaultAlone(String defect, int step) throws Exception {
        Recording recording =
                Recording.readAll("divergent/" + defect + ".jsonl").get(0);
        assertThat(recording.firstDifference(new ModelAsSut())).isEqualTo(step);
        assertThat(recording.firstDifference(new UpdateNodes().create(Set.of())))
                .isEqualTo(step);
        assertThat(recording.firstDifference(new UpdateNodes().create(Set.of(defect))))
                .isZero();
    }
}
