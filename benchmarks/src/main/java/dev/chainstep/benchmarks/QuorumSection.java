package dev.chainstep.benchmarks;

import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.quorum.QuorumSuite;
import dev.chainstep.properties.quorum.SetUp;
import java.util.List;

/** The quorum system's step rates on ordinary and on the largest set-ups, and the time of its flows. */
final class QuorumSection {
    private QuorumSection() {}

    static Table measure(Effort effort) {
        Table table = Table.ofFigures();
        Subject<?, ?> subject = Subject.quorum();
        Rates rates = new Rates(subject, effort, table);
        SetUp ordinary = SetUp.any().quorums(SetUp.Quorums.ONE, SetUp.Quorums.TWO, SetUp.Quorums.MANY);
        SetUp largest = SetUp.any().quorums(SetUp.Quorums.ALL).strategies(SetUp.Strategies.ALL);
        table.atLeast(
                "steps per CPU s, `check()` with every per-step invariant, 1 to 10 quorums",
                rates.withoutSecondRuns(QuorumSuite.create(ordinary)),
                100_000);
        table.atLeast(
                "the same with 192 quorums of 32 strategies",
                rates.withoutSecondRuns(QuorumSuite.create(largest)),
                5_000);
        Suite<?, ?> suite = subject.suite();
        List<String> flows =
                suite.parts().generation().scenarios().map(Scenario::name).asJava();
        table.atMost(
                "CPU s for the " + flows.size() + " flows, 256 runs each",
                Samples.median(
                        effort.count(3),
                        seed -> Clock.PROCESS_CPU.time(() -> flows.forEach(flow -> Subject.check(
                                suite.onlyScenario(flow), Subject.plain(seed).withTraces(effort.size(256)))))),
                3);
        rates.addCommonRows();
        return table;
    }
}
