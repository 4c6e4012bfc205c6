package dev.chainstep.properties.quorum;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.Withdraw;
import dev.chainstep.model.quorum.StrategyId;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.properties.Shortcuts;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Simplifications that change several steps at once, because an argument of one depends on the others. */
final class QuorumShortcuts implements Shortcuts<QuorumConfig> {
    /** Passes that try each step in turn wait until the generic ones have left this few. */
    private static final int SHORT_TRACE = 40;

    @Override
    public List<Supplier<Trace<QuorumConfig>>> from(Trace<QuorumConfig> failing) {
        List<Operation> steps = failing.operations();
        List<Supplier<List<Operation>>> ideas = new ArrayList<>();
        int quorums = Iterables.size(Iterables.filter(steps, CreateQuorum.class));
        Omission.runsBelow(quorums).forEach(run -> ideas.add(() -> run.ofQuorums(steps)));
        for (Omission run : Omission.runsBelow(failing.config().operators())) {
            ideas.add(() -> run.ofOperators(steps));
            ideas.add(() -> withFewerSeats(run.ofOperators(steps), steps));
        }
        ideas.add(() -> withUnitMultipliers(steps));
        for (int i = 0; i < steps.size() && steps.size() <= SHORT_TRACE; i++) {
            int position = i;
            if (steps.get(i) instanceof ShareChange) {
                ideas.add(() -> withSharesMerged(steps, position));
            } else if (steps.get(i) instanceof Tick tick) {
                ideas.add(() -> withTickCut(steps, position, tick.blocks()));
                ideas.add(() -> withTickCut(steps, position, tick.blocks() - 1));
            }
        }
        return Lists.transform(ideas, idea -> () -> new Trace<>(failing.config(), idea.get()));
    }

    /** A seat fewer for each operator that no longer registers, so that a quorum that was full still is. */
    private static List<Operation> withFewerSeats(List<Operation> fewer, List<Operation> original) {
        long gone = registrants(original) - registrants(fewer);
        return fewer.stream()
                .map(step -> step instanceof CreateQuorum create
                        ? Omission.with(create, "maxOperators", Math.max(1, create.maxOperators() - gone))
                        : step)
                .toList();
    }

    private static long registrants(List<Operation> steps) {
        return steps.stream()
                .filter(Registration.class::isInstance)
                .map(step -> ((Registration) step).operator())
                .distinct()
                .count();
    }

    /** Moves each strategy's first multiplier into its share amounts, which keeps the weights, rounding aside. */
    private static List<Operation> withUnitMultipliers(List<Operation> steps) {
        Map<StrategyId, BigInteger> multipliers = new HashMap<>();
        Iterables.filter(steps, CreateQuorum.class)
                .forEach(create -> create.strategies()
                        .forEach(entry -> multipliers.putIfAbsent(entry.strategy(), entry.multiplier())));
        List<Operation> scaled = new ArrayList<>();
        for (Operation step : steps) {
            if (step instanceof CreateQuorum create) {
                scaled.add(Omission.with(
                        create,
                        "strategies",
                        Lists.transform(
                                create.strategies(),
                                entry -> new StrategyParams(entry.strategy(), Protocol.UNIT_MULTIPLIER))));
            } else if (step instanceof ShareChange change) {
                BigInteger multiplier = multipliers.getOrDefault(change.strategy(), Protocol.UNIT_MULTIPLIER);
                scaled.add(Omission.with(
                        change,
                        "shares",
                        change.shares()
                                .multiply(multiplier)
                                .divide(Protocol.UNIT_MULTIPLIER)
                                .max(BigInteger.ONE)));
            } else {
                scaled.add(step);
            }
        }
        return scaled;
    }

    /** Folds a change of a balance into the one before it. */
    private static List<Operation> withSharesMerged(List<Operation> steps, int position) {
        ShareChange later = (ShareChange) steps.get(position);
        for (int i = position - 1; i >= 0; i--) {
            if (steps.get(i) instanceof ShareChange earlier
                    && earlier.operator().equals(later.operator())
                    && earlier.strategy().equals(later.strategy())) {
                BigInteger net = signed(earlier).add(signed(later));
                List<Operation> merged = replaced(
                        steps,
                        i,
                        net.signum() < 0
                                ? new Withdraw(later.operator(), later.strategy(), net.negate())
                                : new Deposit(later.operator(), later.strategy(), net));
                merged.remove(position);
                return merged;
            }
        }
        return steps;
    }

    private static BigInteger signed(ShareChange change) {
        return change instanceof Deposit ? change.shares() : change.shares().negate();
    }

    /** Takes blocks out of a tick, and keeps each look-back on the block that it meant. */
    private static List<Operation> withTickCut(List<Operation> steps, int position, long cut) {
        long start = Protocol.FIRST_BLOCK
                + steps.subList(0, position).stream()
                        .mapToLong(step -> step instanceof Tick tick ? tick.blocks() : 0)
                        .sum();
        List<Operation> earlier = new ArrayList<>(steps);
        earlier.replaceAll(step -> step instanceof LookBack look && look.block() > start
                ? new LookBack(Math.max(start, look.block() - cut))
                : step);
        long left = ((Tick) earlier.remove(position)).blocks() - cut;
        if (left > 0) {
            earlier.add(position, new Tick(left));
        }
        return earlier;
    }

    private static List<Operation> replaced(List<Operation> steps, int position, Operation step) {
        List<Operation> changed = new ArrayList<>(steps);
        changed.set(position, step);
        return changed;
    }
}
