package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Signals.Rank;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Features of how a step stands to earlier ones. They stand in for what a model forgets and a SUT may keep. */
final class History {
    private static final int REMEMBERED = 12;

    private History() {}

    /**
     * Pairs a step, and how near its last comparison came, with what was last done to the entity that it names. A wrong
     * write shows only in a later read, and a wrong deadline only on its boundary.
     */
    static void describeUse(Node<?> node, Signals signals) {
        Choice entity = entityOf(node.input());
        Node<?> earlier = node.parent;
        for (int back = 0; earlier != null && back < REMEMBERED; earlier = earlier.parent, back++) {
            if (earlier.effect != 0 && (entity == null || earlier.input().mentions(entity))) {
                signals.feature(Rank.SIZE, Signals.mix(earlier.effect, signals.lastTie()));
                return;
            }
        }
    }

    static void describe(Node<?> node, Signals signals) {
        if (!node.moved) {
            return;
        }
        describeArguments(node.input(), signals);
        int alike = 0;
        long order = 0;
        Choice entity = entityOf(node.input());
        Choice amount = firstOf(Domain.Kind.AMOUNT, node.input());
        Node<?> earlier = node.parent;
        for (int back = 0; earlier != null && earlier.parent != null && back < REMEMBERED; earlier = earlier.parent) {
            if (!earlier.moved) {
                continue;
            }
            if (back++ == 0) {
                signals.feature(Rank.DETAIL, Signals.mix(earlier.kind, sharedNames(node.input(), earlier.input())));
            }
            if (earlier.kind == node.kind && alike++ < 2) {
                order = Signals.mix(order, orderOf(node.input(), earlier.input()));
                signals.feature(Rank.DETAIL, order);
                Choice rival = firstOf(Domain.Kind.AMOUNT, earlier.input());
                // Whether it raised or lowered what came before is a part of what it did to the entity.
                if (amount != null
                        && rival != null
                        && (entity == null || earlier.input().mentions(entity))) {
                    node.effect = Signals.mix(node.effect, amount.value().compareTo(rival.value()) < 0 ? 1 : 0);
                }
            }
        }
    }

    /** A SUT may heed an argument that the model has no use for. Only derived choices say what they are for. */
    private static void describeArguments(Input step, Signals signals) {
        long previous = 0;
        for (Choice choice : step.choices()) {
            Domain domain = choice.domain();
            boolean isFew = domain.kind() == Domain.Kind.OPTION || domain.kind() == Domain.Kind.LENGTH;
            if (!domain.name().isEmpty() && (isFew || (previous != 0 && domain.kind() == Domain.Kind.AMOUNT))) {
                long value = choice.value()
                        .max(BigInteger.ZERO)
                        .min(BigInteger.valueOf(isFew ? 8 : 3))
                        .longValue();
                long feature = Signals.mix(domain.name().hashCode(), value);
                signals.feature(isFew ? Rank.SIZE : Rank.DETAIL, feature);
                signals.feature(Rank.DETAIL, Signals.mix(previous, feature));
                previous = feature;
            }
        }
    }

    private static @Nullable Choice entityOf(Input step) {
        return firstOf(Domain.Kind.ID, step);
    }

    private static @Nullable Choice firstOf(Domain.Kind kind, Input step) {
        for (Choice choice : step.choices()) {
            if (choice.domain().kind() == kind) {
                return choice;
            }
        }
        return null;
    }

    /** Which of a step's first few ids the other step has too, as bits. */
    private static long sharedNames(Input step, Input other) {
        long shared = 1;
        for (Choice choice : step.choices()) {
            if (choice.domain().kind() == Domain.Kind.ID && shared < 8) {
                shared = 2 * shared + (other.mentions(choice) ? 1 : 0);
            }
        }
        return shared;
    }

    /** For two steps of one action: which of their first few ids are equal, and which amounts less or greater. */
    private static long orderOf(Input step, Input other) {
        long order = 1;
        for (int i = 0; i < Math.min(step.choices().size(), other.choices().size()) && order < 27; i++) {
            Choice choice = step.choices().get(i);
            int sign = choice.value().compareTo(other.choices().get(i).value());
            if (choice.domain().kind() == Domain.Kind.AMOUNT) {
                order = 3 * order + 1 + sign;
            } else if (choice.domain().kind() == Domain.Kind.ID) {
                order = 3 * order + Math.abs(sign);
            }
        }
        return order;
    }
}
