package dev.chainstep.engine.internal.shrink;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A SUT that rejects a step if its bug is met by all the steps so far. */
final class Probe<C, O extends Operation> implements Sut<C> {
    record None() {}

    private final Class<O> type;
    private final Predicate<List<O>> bug;
    private final List<O> steps = new ArrayList<>();

    Probe(Class<O> type, Predicate<List<O>> bug) {
        this.type = type;
        this.bug = bug;
    }

    /** Its model accepts everything. */
    static <O extends Operation> Suite<None, Integer> suite(
            Class<O> type, Function<Draw, O> draws, Predicate<List<O>> bug) {
        var model = RuleModel.named("probe", None.class, none -> 0).withRule(type, (state, any) -> Answer.ok(state));
        return Suite.ofConfig(model, new None())
                .withAction("draw", (state, draw) -> draws.apply(draw))
                .withSut(() -> new Probe<>(type, bug));
    }

    static RunOptions options(long seed) {
        return RunOptions.defaults()
                .withSeed(seed)
                .withTraces(500)
                .withThreads(1)
                .withoutSaving();
    }

    static List<Operation> shrunk(Suite<?, ?> suite) {
        return stepsOf(suite.run(options(1)).findings().get(0));
    }

    static List<Operation> stepsOf(Finding finding) {
        return requireNonNull(finding.evidence()).operations();
    }

    static <O> O last(List<O> steps) {
        return steps.get(steps.size() - 1);
    }

    @Override
    public void start(C config) {
        steps.clear();
    }

    @Override
    public Reply perform(Operation operation) {
        steps.add(type.cast(operation));
        return Reply.okIf(!bug.test(steps));
    }

    @Override
    public Observation observe() {
        return new Observation();
    }
}
