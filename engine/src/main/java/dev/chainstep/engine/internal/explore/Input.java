package dev.chainstep.engine.internal.explore;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** One step as the explorer knows it. The first of a trace is its config, whose action is {@link #START}. */
public record Input(int action, List<Choice> choices) {
    public static final int START = -1;

    /** Gives these choices again, and asks the fallback for those that are new or no longer in range. */
    public Choices replay(Choices fallback) {
        return new Choices() {
            private int next;

            @Override
            public BigInteger draw(Domain domain) {
                for (int i = next; i < choices.size(); i++) {
                    Choice old = choices.get(i);
                    if (old.domain() == domain || old.domain().name().equals(domain.name())) {
                        next = i + 1;
                        return domain.contains(old.value()) ? old.value() : fallback.draw(domain);
                    }
                }
                return fallback.draw(domain);
            }
        };
    }

    Input with(int index, BigInteger value) {
        List<Choice> changed = new ArrayList<>(choices);
        changed.set(index, new Choice(choices.get(index).domain(), value));
        return new Input(action, changed);
    }

    /** Gives every choice of the same pool and value as this one another value. */
    Input renaming(Choice old, BigInteger value) {
        if (!mentions(old)) {
            return this;
        }
        List<Choice> changed = new ArrayList<>(choices);
        changed.replaceAll(choice -> isSame(choice, old) ? new Choice(choice.domain(), value) : choice);
        return new Input(action, changed);
    }

    /** Only derived choices say what they are for. */
    Input withoutOptions() {
        return new Input(
                action,
                choices.stream()
                        .filter(choice -> choice.domain().name().isEmpty()
                                || (choice.domain().kind() != Domain.Kind.OPTION
                                        && choice.domain().kind() != Domain.Kind.LENGTH))
                        .toList());
    }

    /** Whether some list of it has several items. */
    boolean hasLongList() {
        for (Choice choice : choices) {
            if (choice.domain().kind() == Domain.Kind.LENGTH && choice.value().bitLength() > 1) {
                return true;
            }
        }
        return false;
    }

    boolean mentions(Choice wanted) {
        for (Choice choice : choices) {
            if (isSame(choice, wanted)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSame(Choice one, Choice other) {
        return one.value().equals(other.value())
                && one.domain().pool().equals(other.domain().pool());
    }
}
