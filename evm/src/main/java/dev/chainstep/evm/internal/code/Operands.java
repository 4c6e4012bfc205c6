package dev.chainstep.evm.internal.code;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stack while a path is translated: for each word, the register in which it will lie. */
final class Operands {
    private final Programs machine;
    private final List<Register> stack;
    private final List<Register> slots;
    private int temporaries;

    /** A path starts with each word in the slot for its height. */
    Operands(Programs machine, int height) {
        this.machine = machine;
        slots = machine.slots();
        stack = new ArrayList<>(slots.subList(0, height));
    }

    int height() {
        return stack.size();
    }

    Register peek(int depth) {
        return stack.get(height() - 1 - depth);
    }

    Register pop() {
        return stack.remove(height() - 1);
    }

    void push(Register register) {
        stack.add(register);
    }

    void swap(int depth) {
        stack.set(height() - 1, stack.set(height() - 1 - depth, peek(0)));
    }

    boolean holds(Register register) {
        return stack.contains(register);
    }

    @Nullable
    Register topmost(Predicate<Register> wanted) {
        for (int depth = 0; depth < height(); depth++) {
            if (wanted.test(peek(depth))) {
                return peek(depth);
            }
        }
        return null;
    }

    /** One that the path has not used. */
    Register temporary() {
        return machine.temporary(temporaries++);
    }

    Register[] variables() {
        return stack.stream().filter(word -> word.constant == null).distinct().toArray(Register[]::new);
    }

    /** Pairs of a source and a destination. A slot that is read after it is written is first copied aside. */
    Register[] movesToSlots() {
        List<Register> aside = new ArrayList<>();
        List<Register> moves = new ArrayList<>();
        Set<Register> written = new HashSet<>();
        for (int index = 0; index < height(); index++) {
            Register source = stack.get(index);
            if (source != slots.get(index)) {
                if (written.contains(source)) {
                    aside.add(source);
                    source = temporary();
                    aside.add(source);
                }
                moves.add(source);
                moves.add(slots.get(index));
                written.add(slots.get(index));
            }
        }
        aside.addAll(moves);
        return aside.toArray(Step.NO_REGISTERS);
    }
}
