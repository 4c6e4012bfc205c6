package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts a comparison of the step that was just tried on its boundary, at one guess: an argument takes the value of the
 * other side or moves by the gap, or the step waits that long. {@link Solver} is dearer, and reaches earlier steps.
 */
final class Repairs<S> {
    /** A month of milliseconds. */
    static final BigInteger LONGEST_WAIT = BigInteger.ONE.shiftLeft(32);

    private static final int TRIES = 3;

    private final Executor<S> executor;
    private final Draw draw;

    /** For each comparison, how many waits in a row have not brought it to a tie. */
    private final Map<Integer, Integer> failedWaits = new HashMap<>();

    Repairs(Executor<S> executor) {
        this.executor = executor;
        draw = executor.draw;
    }

    /** A kept step in the place of a rejected one; null if it is still rejected, and in no new way. */
    @Nullable
    Node<S> mend(Node<S> at, Node<S> rejected) {
        Node<S> candidate = rejected;
        for (int i = 0; i < TRIES && candidate != null && executor.signals.comparisons() > 0; i++) {
            // The last comparison is mostly the check that failed.
            int back = draw.percent(75) ? 0 : draw.below(Math.min(4, executor.signals.comparisons()));
            candidate = repaired(at, candidate, executor.signals.comparison(back));
            if (candidate != null && (candidate.moved || executor.archive.isPromising(candidate, executor.signals))) {
                return executor.keep(candidate);
            } else if (candidate != null && candidate.parent != at) {
                return null;
            }
        }
        return null;
    }

    /** A kept step that is like an accepted one, with some comparison on its boundary if that can be had. */
    Node<S> aim(Node<S> at, Node<S> accepted) {
        if (executor.signals.comparisons() == 0) {
            return executor.keep(accepted);
        }
        int back = draw.below(executor.signals.comparisons());
        boolean isTick = accepted.input().action() == executor.world.clock();
        for (int tries = 0; isTick && tries < 8 && !mayBeTime(executor.signals.site(back)); tries++) {
            back = draw.below(executor.signals.comparisons());
        }
        Comparison target = executor.signals.comparison(back);
        Node<S> aimed = repaired(at, accepted, target);
        return aimed == null ? executor.append(at, accepted.input()) : executor.keep(aimed);
    }

    private @Nullable Node<S> repaired(Node<S> at, Node<S> step, Comparison target) {
        Input input = step.input();
        BigInteger beside = BigInteger.valueOf(draw.percent(60) ? 0 : draw.oneIn(2) ? 1 : -1);
        List<Choice> choices = input.choices();
        int first = choices.isEmpty() ? 0 : draw.below(choices.size());
        int quantity = -1;
        boolean isFar = target.gap().abs().bitLength() > 1;
        for (int i = 0; i < choices.size(); i++) {
            int index = (first + i) % choices.size();
            Choice choice = choices.get(index);
            BigInteger resized = isFar ? Sizes.meeting(choice, target, beside.intValue()) : null;
            if (resized != null) {
                Node<S> changed = changed(at, input, index, resized, target);
                if (changed != null && isNearTie(target)) {
                    return changed;
                }
            }
            if (target.has(choice.value()) && draw.percent(85)) {
                BigInteger other = target.otherThan(choice.value());
                boolean exact = !choice.domain().isQuantity() && target.gap().signum() != 0;
                Node<S> changed = changed(at, input, index, exact ? other : other.add(beside), target);
                // An id that equals a side by chance must not become a slot or an amount.
                return changed == null || !exact || isHarmless(other) || isNearTie(target) ? changed : null;
            }
            quantity = choice.domain().isQuantity() ? index : quantity;
        }
        boolean mayWait =
                executor.world.clock() >= 0 && input.action() != executor.world.clock() && mayBeTime(target.site());
        if (mayWait && (quantity < 0 || draw.oneIn(2))) {
            return afterWaiting(at, input, target, target.gap().abs().add(beside));
        } else if (quantity < 0) {
            return null;
        }
        Choice choice = choices.get(quantity);
        boolean up = choice.domain().kind() == Domain.Kind.TIME || draw.oneIn(2);
        BigInteger shift = up ? target.gap().abs() : target.gap().abs().negate();
        return changed(at, input, quantity, choice.value().add(shift).add(beside), target);
    }

    private @Nullable Node<S> changed(Node<S> at, Input input, int index, BigInteger value, Comparison target) {
        Domain domain = input.choices().get(index).domain();
        Node<S> step = admits(domain, value) ? executor.attempt(at, input.with(index, value)) : null;
        return input.action() != executor.world.clock() || wasTime(target, step != null) ? step : null;
    }

    private @Nullable Node<S> afterWaiting(Node<S> at, Input input, Comparison target, BigInteger time) {
        if (time.signum() <= 0
                || time.compareTo(LONGEST_WAIT) > 0
                || target.left().min(target.right()).signum() < 0) {
            return null;
        }
        Choices fresh = executor.fresh(at);
        Choices waiting = domain -> domain.isQuantity() && domain.contains(time) ? time : fresh.draw(domain);
        Node<S> waited = executor.attempt(at, executor.world.clock(), waiting);
        // A wait is kept only if it was time that the step compared.
        if (!wasTime(target, waited != null && executor.attempt(waited, input) != null) || waited == null) {
            return null;
        }
        return executor.attempt(executor.append(at, waited.input()), input);
    }

    /** Learns from a wait that was meant to bring a comparison to its boundary. */
    private boolean wasTime(Comparison target, boolean wasTried) {
        boolean worked = wasTried && isNearTie(target);
        if (target.gap().abs().bitLength() > 1) {
            failedWaits.merge(target.site(), worked ? 0 : 1, (failed, one) -> worked ? 0 : failed + 1);
        }
        return worked;
    }

    private boolean mayBeTime(int site) {
        return draw.below(1 + failedWaits.getOrDefault(site, 0)) < 4;
    }

    private boolean isNearTie(Comparison target) {
        for (int back = 0; back < executor.signals.comparisons(); back++) {
            if (executor.signals.site(back) == target.site()
                    && executor.signals.comparison(back).gap().abs().bitLength() <= 1) {
                return true;
            }
        }
        return false;
    }

    /** As an id or a length, even if the choice was a side only by chance. */
    static boolean isHarmless(BigInteger value) {
        return value.bitLength() <= 6;
    }

    static boolean admits(Domain domain, BigInteger value) {
        return domain.contains(value) && (domain.kind() != Domain.Kind.TIME || value.compareTo(LONGEST_WAIT) <= 0);
    }
}
