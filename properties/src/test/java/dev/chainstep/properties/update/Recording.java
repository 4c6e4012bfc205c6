package dev.chainstep.properties.update;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.rules.UpdateModel;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One recorded trace of the prototype, from the test resources. */
record Recording(String name, UpdateConfig config, Map<Key, Value> genesis, List<TraceStep> steps) {
    static Path file(String name) {
        try {
            return Path.of(Resources.getResource("update/" + name).toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<Recording> readAll(String name) {
        UpdateModel model = new UpdateModel();
        OperationForm operations = new OperationForm(model);
        List<Recording> all = new ArrayList<>();
        try (TraceReader reader = TraceReader.open(file(name))) {
            for (TraceHeader header = reader.nextHeader(); header != null; header = reader.nextHeader()) {
                List<TraceStep> steps = new ArrayList<>();
                for (TraceStep step = reader.nextStep(operations); step != null; step = reader.nextStep(operations)) {
                    steps.add(step);
                }
                all.add(new Recording(
                        String.valueOf(header.name()),
                        header.config(model),
                        requireNonNull(header.state()).toMap(),
                        steps));
            }
        }
        return all;
    }

    /** The first step, from 1, at which a system's outcome or observation differs from this; 0 if there is none. */
    int firstDifference(Sut<UpdateConfig> sut) throws Exception {
        sut.start(config);
        Map<Key, Value> recorded = new HashMap<>(genesis);
        Map<Key, Value> shown = sut.observe().toMap();
        for (int i = 0; i < steps.size(); i++) {
            Reply expected = requireNonNull(steps.get(i).reply());
            Reply actual = sut.perform(steps.get(i).operation());
            requireNonNull(expected.changes()).applyTo(recorded);
            requireNonNull(actual.changes()).applyTo(shown);
            if (!actual.outcome().equals(expected.outcome()) || !shown.equals(recorded)) {
                return i + 1;
            }
        }
        assertThat(sut.observe().toMap()).isEqualTo(recorded);
        return 0;
    }
}
