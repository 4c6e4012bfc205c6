package dev.chainstep.properties.quorum;

import com.google.common.collect.Iterables;
import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.quorum.OperatorStatus;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.StakeUpdate;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.properties.quorum.requirements.Snapshot;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Says why members, stakes and weights moved, and marks churn, ejections, sweeps and pauses on a timeline. */
final class QuorumNarrator implements Narrator {
    @Override
    public String timeUnit() {
        return "block";
    }

    @Override
    public Optional<String> tell(Step step) {
        return ifLegible(() -> story(step), Optional.empty());
    }

    @Override
    public List<String> explain(Transition transition) {
        return ifLegible(() -> reasons(transition), List.of());
    }

    @Override
    public List<Mark> marks(Branch branch) {
        List<Mark> marks = new ArrayList<>();
        for (Step step : Iterables.filter(branch.steps(), Step::accepted)) {
            marks.addAll(ifLegible(() -> marksOf(step), List.of()));
        }
        marks.addAll(ifLegible(() -> refusals(branch.tip()), List.of()));
        marks.addAll(ifLegible(() -> pauses(branch), List.of()));
        return marks;
    }

    @Override
    public List<KeyPattern> lanes() {
        return List.of(QuorumKeys.OPERATORS, QuorumKeys.QUORUMS);
    }

    @Override
    public List<Edge> edges() {
        return List.of(
                edge(OperatorStatus.NEVER_REGISTERED, OperatorStatus.REGISTERED),
                edge(OperatorStatus.REGISTERED, OperatorStatus.DEREGISTERED),
                edge(OperatorStatus.DEREGISTERED, OperatorStatus.REGISTERED));
    }

    /** A faulty or partial SUT may lack the values that an explanation needs, and a report must still be written. */
    private static <T> T ifLegible(Supplier<T> telling, T silence) {
        try {
            return telling.get();
        } catch (AssertionError | WrongValueException | Unreported illegible) {
            return silence;
        }
    }

    private static Optional<String> story(Step step) {
        StringJoiner told = new StringJoiner("\n");
        Story.of(step).ifPresent(told::add);
        if (step.operation() instanceof RegisterWithChurn churn) {
            Contest.allOf(churn, step)
                    .forEach(contest -> told.add(
                            step.accepted()
                                    ? contest + " " + aftermath(step, contest.quorum(), contest.target())
                                    : contest.toString()));
        }
        return told.length() == 0 ? Optional.empty() : Optional.of(told.toString());
    }

    private static List<String> reasons(Transition transition) {
        Step step = transition.step();
        Key key = transition.key();
        List<String> lines = new ArrayList<>();
        if (key.segment(0).equals("past")) {
            return List.of("The past keys describe the end of block " + step.after(QuorumKeys.PAST_BLOCK.key())
                    + "; this is block " + step.timeAfter() + ".");
        }
        Story.of(step).ifPresent(lines::add);
        if (key.pattern() == QuorumKeys.WEIGHT) {
            lines.add(terms(step, key.id(0), key.id(1)));
        }
        if (step.operation() instanceof RegisterWithChurn churn) {
            for (Contest contest : Contest.allOf(churn, step)) {
                if (isAbout(key, contest.quorum(), contest.newcomer())
                        || isAbout(key, contest.quorum(), contest.target())) {
                    lines.add(contest + " " + aftermath(step, contest.quorum(), contest.target()));
                }
            }
        } else if (step.operation() instanceof Register || step.operation() instanceof StakeUpdate) {
            for (Transition stake : step.transitions(QuorumKeys.STAKE)) {
                if (isAbout(key, stake.key().id(0), stake.key().id(1))) {
                    lines.add(
                            againstMinimum(step, stake.key().id(0), stake.key().id(1)));
                }
            }
        }
        return lines;
    }

    /** A refusal may be the failure only in the last step. */
    private static List<Mark> refusals(Step last) {
        if (last.accepted() || !(last.operation() instanceof RegisterWithChurn churn)) {
            return List.of();
        }
        return Contest.allOf(churn, last).stream()
                .map(contest -> mark(last, contest.quorum(), "churn refused", contest.toString()))
                .toList();
    }

    private static List<Mark> pauses(Branch branch) {
        List<Mark> marks = new ArrayList<>();
        long until = branch.tip().timeAfter();
        for (Transition flags = branch.tip().latestTransition(QuorumKeys.PAUSED.key());
                flags != null;
                flags = flags.previous()) {
            long from = flags.step().timeAfter();
            if (flags.to() != null && flags.to().asLong() != 0) {
                marks.add(new Mark(
                        null, "pause", from, until, Story.paused(flags.to().asLong()) + " stopped"));
            }
            until = from;
        }
        return marks;
    }

    private static List<Mark> marksOf(Step step) {
        List<Mark> marks = new ArrayList<>();
        if (step.operation() instanceof RegisterWithChurn churn) {
            for (Contest contest : Contest.allOf(churn, step)) {
                String kind =
                        leavers(step, contest.quorum()).equals(List.of(contest.target())) ? "churn" : "wrong churn";
                marks.add(mark(
                        step,
                        contest.quorum(),
                        kind,
                        contest + " " + aftermath(step, contest.quorum(), contest.target())));
            }
        } else if (step.operation() instanceof Eject eject) {
            eject.quorums()
                    .forEach(quorum -> marks.add(
                            mark(step, quorum.value(), "ejection", "operator " + eject.operator() + " is ejected")));
        } else if (step.operation() instanceof UpdateOperatorsForQuorum sweep) {
            sweep.quorums()
                    .forEach(quorum ->
                            marks.add(mark(step, quorum.value(), "sweep", "every member's stake is updated")));
        }
        return marks;
    }

    private static Mark mark(Step step, long quorum, String kind, String text) {
        return Mark.at(step, QuorumKeys.OPERATORS.key(quorum), kind, text);
    }

    private static Edge edge(OperatorStatus from, OperatorStatus to) {
        return new Edge(QuorumKeys.STATUS, from.value().toString(), to.value().toString());
    }

    /** Whether a key is this quorum's, this operator's, or this operator's in this quorum. */
    private static boolean isAbout(Key key, long quorum, long operator) {
        if (QuorumKeys.STAKE.matches(key)) {
            return key.id(0) == quorum && key.id(1) == operator;
        }
        return key.length() > 2
                && key.segment(1).equals(Long.toString(key.segment(0).equals("quorum") ? quorum : operator));
    }

    private static List<Integer> leavers(Step step, int quorum) {
        List<Integer> left = new ArrayList<>(Snapshot.before(step).members(quorum));
        left.removeAll(Snapshot.after(step).members(quorum));
        return left;
    }

    private static String aftermath(Step step, int quorum, int target) {
        List<Integer> left = leavers(step, quorum);
        String verdict = left.equals(List.of(target))
                ? ""
                : left.isEmpty() ? ": nobody left" : ": " + left + " left, not the target";
        return "The members went from " + Snapshot.before(step).members(quorum) + " to "
                + Snapshot.after(step).members(quorum) + verdict + ".";
    }

    private static String againstMinimum(Step step, long quorum, long operator) {
        return "In quorum " + quorum + ", operator " + operator + " weighs "
                + Objects.toString(step.after(QuorumKeys.WEIGHT.key(quorum, operator)), "0") + "; the minimum is "
                + Snapshot.after(step).minimumStake(quorum) + ".";
    }

    private static String terms(Step step, long quorum, long operator) {
        StringJoiner terms = new StringJoiner(
                        " + ", "Shares x multiplier / 10^18, each rounded down and wrapped at 2^96: ", ".")
                .setEmptyValue("The operator holds none of the quorum's strategies.");
        Value strategies = step.after(QuorumKeys.STRATEGIES.key(quorum));
        for (Value entry : strategies == null ? List.<Value>of() : strategies.asList()) {
            BigInteger shares = Snapshot.after(step)
                    .shares(operator, entry.field("strategy").asLong());
            if (shares.signum() > 0) {
                terms.add(shares + " x "
                        + new BigDecimal(entry.field("multiplier").asBigInteger(), 18)
                                .stripTrailingZeros()
                                .toPlainString());
            }
        }
        return terms.toString();
    }
}
