package dev.chainstep.simulator.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExampleTracesTest {
    private record Trace(String name, BoundaryConfig config, Map<Key, Value> state, List<TraceStep> steps) {}

    private static final List<Trace> TRACES = read();

    @Test
    void theModelFollowsEveryExample() throws Exception {
        assertThat(TRACES).hasSize(12);
        assertThat(differences(new ModelAsSut())).isEmpty();
    }

    @Test
    void theNodeFollowsEveryExample() throws Exception {
        assertThat(differences(new LedgerNode(Set.of()))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void someExampleExposesEachFault(Fault fault) throws Exception {
        assertThat(differences(new BoundaryNodes().create(Set.of(fault.seeded().name()))))
                .isNotEmpty();
    }

    @Test
    void aRollbackTakesBackEachStepAndARestartKeepsIt() throws Exception {
        LedgerNode node = new LedgerNode(Set.of());
        for (Trace trace : TRACES) {
            node.start(trace.config());
            Deque<Map<Key, Value>> earlier = new ArrayDeque<>();
            for (TraceStep step : trace.steps()) {
                earlier.push(node.observe().toMap());
                node.perform(step.operation());
            }
            Map<Key, Value> state = node.observe().toMap();
            while (!earlier.isEmpty()) {
                node.perform(new ChainOperation.Rollback(1)).changes().applyTo(state);
                assertThat(state).isEqualTo(earlier.pop());
                assertThat(node.perform(new ChainOperation.Restart()).state().toMap())
                        .isEqualTo(state);
            }
        }
    }

    /** The first difference in each trace that has one. */
    private static List<String> differences(Sut<BoundaryConfig> ledger) throws Exception {
        List<String> differences = new ArrayList<>();
        for (Trace trace : TRACES) {
            ledger.start(trace.config());
            Map<Key, Value> expected = new HashMap<>(trace.state());
            Map<Key, Value> actual = ledger.observe().toMap();
            assertThat(actual).isEqualTo(expected);
            for (TraceStep step : trace.steps()) {
                Reply reply = ledger.perform(step.operation());
                reply.changes().applyTo(actual);
                step.reply().changes().applyTo(expected);
                if (!reply.outcome().equals(step.reply().outcome()) || !actual.equals(expected)) {
                    differences.add(trace.name() + ", " + step.operation() + ": " + reply.outcome() + ", "
                            + Maps.difference(expected, actual));
                    break;
                }
            }
        }
        return differences;
    }

    private static List<Trace> read() {
        List<Trace> traces = new ArrayList<>();
        try (TraceReader reader = TraceReader.open(Path.of("src/test/resources/boundary/examples.jsonl"))) {
            for (TraceHeader header = reader.nextHeader(); header != null; header = reader.nextHeader()) {
                List<TraceStep> steps = Stream.generate(() -> reader.nextStep(ModelAsSut.OPERATIONS))
                        .takeWhile(Objects::nonNull)
                        .toList();
                traces.add(new Trace(
                        header.name(),
                        header.config(ModelAsSut.MODEL),
                        header.state().toMap(),
                        steps));
            }
        }
        return traces;
    }
}
