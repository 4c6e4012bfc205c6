package dev.chainstep.properties.boundary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.model.boundary.rules.BoundaryModel;
import dev.chainstep.properties.unit.Fixture;
import dev.chainstep.properties.unit.UnitHarness;
import dev.chainstep.simulator.boundary.Fault;
import dev.chainstep.simulator.boundary.LedgerNode;
import dev.chainstep.simulator.boundary.LedgerUnits;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A ledger in which a unit is due: the fixture that the harness for work units is given. */
record DueUnit(BoundaryConfig config, List<Operation> before, UnitRun unit) {
    static final Path FIXTURES = Path.of("src/test/resources/boundary/fixtures");

    /** A curated script ends with a whole boundary. This takes one unit of it. */
    static DueUnit curated(String name, EpochPhase dueIn) {
        BoundaryModel model = new BoundaryModel();
        OperationForm form = new OperationForm(model);
        try (TraceReader reader = TraceReader.open(FIXTURES.resolve(name + ".jsonl"))) {
            BoundaryConfig config = reader.nextHeader().config(model);
            List<Operation> script = Stream.generate(() -> reader.nextStep(form))
                    .takeWhile(Objects::nonNull)
                    .map(TraceStep::operation)
                    .toList();
            UnitRun unit = UnitRun.of(dueIn, ((UnitRun) Iterables.getLast(script)).epoch());
            return new DueUnit(config, script.subList(0, script.lastIndexOf(unit)), unit);
        }
    }

    static UnitHarness<DueUnit> harness(EpochPhase dueIn, Set<Fault> faults) {
        return UnitHarness.<DueUnit>of(
                        LedgerUnits.cursorKey(dueIn).segment(1),
                        LedgerUnits.LAYOUT,
                        DueUnit::stores,
                        due -> LedgerUnits.factory(dueIn, due.unit().epoch(), due.config(), faults))
                .withAccumulators(LedgerUnits.ACCUMULATORS + "/**")
                .withSeed(1)
                .withoutSaving()
                .printingTo(summary -> {});
    }

    private Fixture stores() {
        LedgerNode node = new LedgerNode(Set.of());
        node.start(config);
        for (Operation operation : before) {
            assertThat(assertDoesNotThrow(() -> node.perform(operation)).outcome())
                    .as("%s", operation)
                    .isEqualTo(Outcome.OK);
        }
        return Fixture.of(node.snapshot());
    }
}
