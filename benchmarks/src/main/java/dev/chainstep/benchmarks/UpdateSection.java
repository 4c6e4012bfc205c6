package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.GenesisStake;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.VotingPeriod;
import dev.chainstep.model.update.rules.UpdateModel;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.simulator.update.UpdateNodes;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The update system's step rates, and the time of one large tally. */
final class UpdateSection {
    private static final int TALLIES = 15;

    private UpdateSection() {}

    static Table measure(Effort effort) throws Exception {
        Table table = Table.ofFigures();
        Subject<?, ?> subject = Subject.update();
        Rates rates = new Rates(subject, effort, table);
        table.atLeast(
                "steps per CPU s, `check()` with every per-step invariant",
                rates.withoutSecondRuns(subject.suite()),
                550_000);
        rates.addCommonRows();
        Tally large = tally(effort.size(1_000_000));
        Tally small = tally(effort.size(100_000));
        table.atMost("CPU s for a tally of a million voters, model", large.model, 0.04);
        table.atMost("the same, node", large.node, 0.04);
        table.atMost(
                "both against 100,000 voters (10 is linear)",
                (large.model + large.node) / (small.model + small.node),
                13);
        return table;
    }

    private record Tally(double model, double node) {}

    /** Times the one slot in which a SIP that everybody voted for is approved. */
    private static Tally tally(int voters) throws Exception {
        UpdateConfig config = new UpdateConfig(
                1,
                100,
                0,
                1,
                BigFraction.ZERO,
                new GenesisStake(
                        GenesisStake.inEveryRole(
                                        LongStream.rangeClosed(1, voters).toArray())
                                .sip(),
                        IdMap.empty(),
                        IdMap.empty()));
        Bare<UpdateConfig, UpdateState> both =
                new Bare<>(new UpdateModel(), new UpdateNodes().create(Set.of()), config);
        SipId sip = new SipId(1);
        Operation tick = new UpdateOperation.Tick(1);
        List.of(
                        new UpdateOperation.SubmitSip(sip, new Participant(1)), tick,
                        new UpdateOperation.RevealSip(sip, new Participant(1), VotingPeriod.of(1)), tick)
                .forEach(both::perform);
        for (int voter = 1; voter <= voters; voter++) {
            both.perform(new UpdateOperation.VoteSip(sip, new Participant(voter), Vote.FOR));
        }
        both.perform(tick);
        checkState(both.state().sips().statuses().get(sip) == Status.STABLY_REVEALED, "the tally came early");
        return new Tally(
                Samples.median(
                        TALLIES,
                        round -> Clock.THREAD_CPU.time(() ->
                                checkState(both.next(tick).sips().approved().contains(sip), "there was no tally"))),
                Samples.median(TALLIES, round -> {
                    double seconds = Clock.THREAD_CPU.time(() -> both.send(tick));
                    both.send(new ChainOperation.Rollback(1));
                    return seconds;
                }));
    }
}
