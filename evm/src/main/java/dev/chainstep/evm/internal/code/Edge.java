package dev.chainstep.evm.internal.code;

import org.jspecify.annotations.Nullable;

/** A way out of a path. It puts each word of the stack in the register for its height, where the next path looks. */
public final class Edge {
    private final Program program;

    /** Null if it leads to {@link #pc} without a jump. */
    private final @Nullable Register target;

    private final int height;

    /** Pairs of a source and a destination. */
    private final Register[] moves;

    // Where it led last time.
    private long pc;
    private @Nullable Step step;

    Edge(Program program, @Nullable Register target, int pc, Operands stack) {
        this.program = program;
        this.target = target;
        this.pc = pc;
        height = stack.height();
        moves = stack.movesToSlots();
    }

    public Step follow() {
        long to = target == null ? pc : target.get().clamped();
        for (int i = 0; i < moves.length; i += 2) {
            moves[i + 1].set(moves[i].get());
        }
        if (step == null || to != pc) {
            pc = to;
            step = target == null ? program.at((int) to, height) : program.jumpTo(to, height);
        }
        return step;
    }
}
