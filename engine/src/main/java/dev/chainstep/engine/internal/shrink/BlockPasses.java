package dev.chainstep.engine.internal.shrink;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.blocks.TraceEdits;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Passes for a follower's trace, in which hardly a step can be dropped unless the tree is mended. */
final class BlockPasses<C extends Record> {
    private static final int MOST_STEPS_FOR_PAIRS = 16;

    private final Attempts<C, ?> attempts;

    BlockPasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
    }

    /** Fewer blocks and branches, then fewer transactions, then the rest of them in fewer blocks. */
    void prune() {
        for (int before = -1; edits().isPresent() && attempts.improvements() != before; ) {
            before = attempts.improvements();
            dropSteps(false);
            Chunks.remove(
                    () -> edits().orElseThrow().transactions().size(),
                    1,
                    (from, to) -> attempt(edits -> edits.withoutTransactions(
                            Set.copyOf(edits.transactions().subList(from, to))::contains)));
            dropSteps(true);
            thin();
        }
    }

    private void thin() {
        List<Supplier<List<Operation>>> edits = edits().orElseThrow().thinnings();
        for (int i = edits.size() - 1; i >= 0; i--) {
            if (attempts.withOperations(edits.get(i))) {
                edits = edits().orElseThrow().thinnings();
                i = Math.min(i, edits.size());
            }
        }
    }

    /** Two rivals can lose a block only together, a branch gets shorter if it starts elsewhere, and a parent is simpler before its child. */
    void reshape() {
        for (int second = steps() - 1;
                second >= 0 && steps() <= MOST_STEPS_FOR_PAIRS && edits().isPresent();
                second--) {
            for (int first = second - 1; first >= -1 && second < steps(); first--) {
                int earlier = first;
                int later = second;
                boolean unused = attempt(edits -> edits.withoutSteps(i -> i == earlier || i == later, false))
                        || attempt(edits -> edits.withoutSteps(i -> i == earlier || i == later, true))
                        || attempt(edits -> edits.withParent(later, earlier))
                        || (earlier >= 0 && attempt(edits -> edits.withStepBefore(later, earlier)));
            }
        }
    }

    /** A fork to the edge of the window gets shorter only together with the window, which may be any number of the config. */
    void narrow() {
        Schema.Product schema = Schemas.of(attempts.best().config());
        for (int field = 0; field < schema.fields().size() && edits().isPresent(); field++) {
            for (int step = steps() - 1; step >= 0 && steps() <= MOST_STEPS_FOR_PAIRS; step--) {
                for (int blocks = 1; blocks <= 3; blocks++) {
                    lowerAndDrop(schema, field, step, step + blocks);
                }
            }
        }
    }

    private void lowerAndDrop(Schema.Product schema, int field, int from, int to) {
        if (schema.fields().get(field).schema() instanceof Schema.Whole number) {
            attempts.with(() -> {
                List<Object> values =
                        new ArrayList<>(schema.parts(attempts.best().config()));
                values.set(
                        field,
                        number.make(number.numberOf(values.get(field))
                                .subtract(BigInteger.ONE)
                                .max(BigInteger.ZERO)));
                C config = attempts.rerun.model().configType().cast(schema.make(values));
                TraceEdits<?> edits = TraceEdits.of(attempts.rerun.model(), config, attempts.operations())
                        .orElseThrow();
                return new TestCase<>(config, edits.withoutSteps(i -> i >= from && i < to, true), null);
            });
        }
    }

    private void dropSteps(boolean inherit) {
        Chunks.remove(
                this::steps, 1, (from, to) -> attempt(edits -> edits.withoutSteps(i -> i >= from && i < to, inherit)));
    }

    private int steps() {
        return attempts.operations().size();
    }

    @CanIgnoreReturnValue
    private boolean attempt(Function<TraceEdits<?>, List<Operation>> edit) {
        return attempts.withOperations(() -> edit.apply(edits().orElseThrow()));
    }

    private Optional<TraceEdits<?>> edits() {
        return TraceEdits.of(attempts.rerun.model(), attempts.best().config(), attempts.operations());
    }
}
