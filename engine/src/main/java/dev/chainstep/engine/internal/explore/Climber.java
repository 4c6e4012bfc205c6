package dev.chainstep.engine.internal.explore;

import com.google.common.collect.Lists;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gets past guards that are nested over several numbers of one step. It makes a comparison come out as it never has,
 * and whenever that upsets an earlier guard, it mends that one with another number.
 */
final class Climber<S> {
    private static final int ROUNDS = 16;

    private final Executor<S> executor;
    private final Draw draw;

    /** The outcomes that no comparison has had yet. Many are impossible, so those tried least come first. */
    private final Queue<Goal<S>> goals = new PriorityQueue<>(Comparator.comparingInt(Goal::tries));

    private final Set<Long> known = new HashSet<>();

    /** That the comparison at a site of this step comes out less, equal or greater. */
    private record Goal<S>(Node<S> step, int site, int sign, int tries) {}

    Climber(Executor<S> executor) {
        this.executor = executor;
        draw = executor.draw;
    }

    /** Makes one try at a goal; false if it is not time for one. The more often goals have failed, the rarer that is. */
    boolean climb() {
        while (!executor.discoveries.isEmpty()) {
            addGoals(executor.discoveries.remove());
        }
        while (!goals.isEmpty() && isMet(goals.peek().site, goals.peek().sign)) {
            goals.remove();
        }
        if (goals.isEmpty() || !draw.percent(Math.max(5, 90 / (1 + goals.peek().tries / 4)))) {
            return false;
        }
        Goal<S> goal = goals.remove();
        List<Comparison> path = comparisons(goal.step.parent, goal.step.input());
        int last = Lists.transform(path, Comparison::site).lastIndexOf(goal.site);
        if (last >= 0 && new Climb(goal.step, path.subList(0, last + 1), goal.sign).run()) {
            goals.add(new Goal<>(goal.step, goal.site, goal.sign, goal.tries + 1));
        }
        return true;
    }

    private void addGoals(Node<S> step) {
        if (numbersOf(step).size() > 1) {
            for (Comparison comparison : comparisons(step.parent, step.input())) {
                for (int sign = -1; sign <= 1; sign++) {
                    if (!isMet(comparison.site(), sign) && known.add(Signals.mix(comparison.site(), sign))) {
                        goals.add(new Goal<>(step, comparison.site(), sign, 0));
                    }
                }
            }
        }
    }

    private boolean isMet(int site, int sign) {
        return executor.archive.hits(Signals.mix(site, sign)) + executor.archive.hits(Signals.mix(site, 2L * sign)) > 0;
    }

    private static List<Integer> numbersOf(Node<?> step) {
        List<Choice> choices = step.input().choices();
        return IntStream.range(0, choices.size())
                .filter(i -> choices.get(i).domain().isQuantity())
                .boxed()
                .toList();
    }

    /** Tries a step, and keeps it if it shows anything new. */
    private List<Comparison> comparisons(@Nullable Node<S> at, Input input) {
        Node<S> tried = executor.attempt(at, input);
        List<Comparison> made = new ArrayList<>();
        for (int back = tried == null ? -1 : executor.signals.comparisons() - 1; back >= 0; back--) {
            made.add(executor.signals.comparison(back));
        }
        if (tried != null && executor.archive.isPromising(tried, executor.signals)) {
            executor.keep(tried);
        }
        return made;
    }

    /** One try at one outcome. */
    private final class Climb {
        private final Node<S> step;
        private final List<Integer> numbers;
        private final List<Comparison> path;
        private final int lastSign;

        /** For each comparison and number, whether the number was seen not to move it. */
        private final BitSet idle = new BitSet();

        private Input input;
        private List<Comparison> seen;
        private int lastMoved = -1;

        Climb(Node<S> step, List<Comparison> path, int lastSign) {
            this.step = step;
            numbers = numbersOf(step);
            this.path = path;
            this.lastSign = lastSign;
            input = step.input();
            seen = path;
        }

        /** False if no number of the step moves the last comparison at all. */
        boolean run() {
            for (int round = 0; round < ROUNDS; round++) {
                int wrong = reach(seen) - 1;
                if (wrong < 0 || seen.get(wrong).gap().signum() == signAt(wrong)) {
                    break;
                } else if (!mend(wrong)) {
                    return round > 0 || draw.percent(70);
                }
            }
            return true;
        }

        /** How many of the path's comparisons were made. The last of them is where it left the path, if it did. */
        private int reach(List<Comparison> made) {
            int same = 0;
            while (same < Math.min(made.size(), path.size())
                    && made.get(same).site() == path.get(same).site()) {
                same++;
            }
            return same;
        }

        private int signAt(int place) {
            return place == path.size() - 1 ? lastSign : path.get(place).gap().signum();
        }

        /** False if no number moves the comparison. */
        private boolean mend(int place) {
            List<Integer> candidates = draw.shuffled(numbers);
            // To move the same number back would only undo the last round.
            if (candidates.remove((Integer) lastMoved)) {
                candidates.add(draw.oneIn(8) ? 0 : candidates.size(), lastMoved);
            }
            for (int index : candidates) {
                BigInteger value = idle.get(place * input.choices().size() + index) ? null : valueFor(place, index);
                if (value != null) {
                    Domain domain = input.choices().get(index).domain();
                    boolean guesses = !Repairs.admits(domain, value) || draw.oneIn(8);
                    input = input.with(
                            index, guesses ? executor.fresh(step.parent).draw(domain) : value);
                    seen = comparisons(step.parent, input);
                    lastMoved = index;
                    return true;
                }
            }
            return false;
        }

        /** What the number must be if the gap is a linear function of it; null if it does not move the gap. */
        private @Nullable BigInteger valueFor(int place, int index) {
            Choice choice = input.choices().get(index);
            Comparison wrong = seen.get(place);
            BigInteger slope = null;
            for (int nudge : draw.oneIn(2) ? new int[] {1, -1} : new int[] {-1, 1}) {
                BigInteger nudged = choice.value().add(BigInteger.valueOf(nudge));
                List<Comparison> made = slope == null && choice.domain().contains(nudged)
                        ? comparisons(step.parent, input.with(index, nudged))
                        : List.of();
                slope = reach(made) > place
                        ? made.get(place).gap().subtract(wrong.gap()).multiply(BigInteger.valueOf(nudge))
                        : slope;
            }
            if (slope == null) {
                // An earlier equality pins the number, so its slope cannot be measured.
                slope = choice.value().equals(wrong.right()) ? BigInteger.ONE.negate() : BigInteger.ONE;
                if (!choice.value().equals(wrong.left()) && !choice.value().equals(wrong.right()) && draw.oneIn(2)) {
                    return draw.oneIn(2) ? null : executor.fresh(step.parent).draw(choice.domain());
                }
            } else if (slope.signum() == 0) {
                // A factor of zero may hide it.
                idle.set(place * input.choices().size() + index);
                return wrong.left().signum() * wrong.right().signum() == 0
                                && choice.value().signum() == 0
                                && draw.oneIn(4)
                        ? BigInteger.ONE
                        : null;
            }
            int sign = signAt(place);
            BigInteger tie = choice.value().subtract(wrong.gap().divide(slope));
            long margin = draw.oneIn(2) ? 1 : 1 + draw.below(1 << draw.below(8));
            return tie.add(BigInteger.valueOf(margin * sign * slope.signum()));
        }
    }
}
