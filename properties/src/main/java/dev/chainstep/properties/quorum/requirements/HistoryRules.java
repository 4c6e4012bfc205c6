package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Q18: history is what was observed, and stays so. */
final class HistoryRules {
    static final Requirement Q18 = Requirement.named(
                    "Q18",
                    "The past keys agree with the last observation of their block, and only lookBack changes them once it is over.")
            .always(HistoryRules::isImmutable);

    private static final Key PAST_BLOCK = QuorumKeys.PAST_BLOCK.key();

    private HistoryRules() {}

    private static void isImmutable(Step step, Check check) {
        Value lookBack = step.after(PAST_BLOCK);
        if (lookBack == null || lookBack.asLong() >= step.timeAfter()) {
            return;
        }
        long block = lookBack.asLong();
        boolean movesLookBack = step.operation() instanceof LookBack;
        if (!movesLookBack) {
            ScopeRules.changesOnly(
                    step,
                    key -> Subject.of(key) != Subject.PAST,
                    "The look-back block is over, yet the step rewrote",
                    check);
        }
        if (movesLookBack ? step.changed(PAST_BLOCK) || !step.transitions().isEmpty() : block >= step.timeBefore()) {
            new Comparison(Snapshot.after(step), lastStepOf(block, step), block, check)
                    .run(step.config(QuorumConfig.class));
        }
    }

    /** What was last observed in a block; null before the first block. */
    private static @Nullable Step lastStepOf(long block, Step now) {
        List<Step> steps = now.branch().steps();
        int low = 0;
        int high = now.position();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (steps.get(middle).timeAfter() <= block) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return block < Protocol.FIRST_BLOCK ? null : now.branch().at(low);
    }

    private record Comparison(Snapshot now, @Nullable Step then, long block, Check check) {
        void run(QuorumConfig config) {
            for (int operator = 0; operator < config.operators(); operator++) {
                boolean known = observed(QuorumKeys.ID.key(operator)) != null;
                is(QuorumKeys.PAST_QUORUMS.key(operator), known ? observed(QuorumKeys.QUORUMS.key(operator)) : null);
            }
            long quorums = Math.min(now.quorumCount(), QuorumId.HIGHEST);
            for (int quorum = 0; quorum < quorums; quorum++) {
                compareQuorum(quorum);
            }
        }

        /** Q7 sees to it that the hash fits the members, and that nobody else has a stake. */
        private void compareQuorum(int quorum) {
            Value members = observed(QuorumKeys.OPERATORS.key(quorum));
            is(QuorumKeys.PAST_OPERATORS.key(quorum), members);
            is(QuorumKeys.PAST_TOTAL_STAKE.key(quorum), observed(QuorumKeys.TOTAL_STAKE.key(quorum)));
            for (int member : Readings.numbers(members)) {
                Value stake = observed(QuorumKeys.STAKE.key(quorum, member));
                is(QuorumKeys.PAST_STAKE.key(quorum, member), stake == null ? Value.amount(0) : stake);
            }
        }

        private @Nullable Value observed(Key key) {
            return then == null ? null : then.after(key);
        }

        private void is(Key key, @Nullable Value observed) {
            Value shown = now.get(key);
            check.that(
                    Objects.equals(shown, observed),
                    () -> key + " is " + Objects.toString(shown, "absent") + ", but at the end of block " + block
                            + " it was " + Objects.toString(observed, "absent") + ".");
        }
    }
}
