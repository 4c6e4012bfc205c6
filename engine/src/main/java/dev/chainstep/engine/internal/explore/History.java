package dev.chainstep.engine.internal.explore;

import dev.chainstep.engine.internal.explore.Signals.Rank;

/** Features of how a step stands to earlier ones. They stand in for what a model forgets and a SUT may keep. */
final class History {
    private static final int REMEMBERED = 12;

    private History() {}

    static void describe(Node<?> node, Signals signals) {
        if (!node.moved || K.v("history", 1) == 0) {
            return;
        }
        int alike = 0;
        long order = 0;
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
            }
        }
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
