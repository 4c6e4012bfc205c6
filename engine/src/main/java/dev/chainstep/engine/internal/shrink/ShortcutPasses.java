package dev.chainstep.engine.internal.shrink;

import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Shortcuts;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Passes that try the system's own {@link Shortcuts}, each until none helps. */
final class ShortcutPasses<C extends Record> {
    private final Attempts<C, ?> attempts;
    private final Retiming<C, ?> retiming;

    ShortcutPasses(Attempts<C, ?> attempts, Retiming<C, ?> retiming) {
        this.attempts = attempts;
        this.retiming = retiming;
    }

    void takeTraces() {
        while (attempts.rerun.shortcuts().from(failing()).stream().anyMatch(this::takeTrace)) {}
    }

    void takeRewrites() {
        while (attempts.rerun.shortcuts().rewritesOf(failing()).stream().anyMatch(this::takeRewrite)) {}
    }

    private boolean takeTrace(Supplier<Shortcuts.Trace<C>> shortcut) {
        return attempts.with(() -> {
            Shortcuts.Trace<C> trace = shortcut.get();
            return new TestCase<>(
                    trace.config(), trace.operations(), attempts.best().ending());
        });
    }

    private boolean takeRewrite(Supplier<Shortcuts.Rewrite<C>> shortcut) {
        Shortcuts.Rewrite<C> rewrite;
        try {
            rewrite = shortcut.get();
        } catch (IllegalArgumentException invalid) {
            return false;
        }
        if (attempts.isRehearsing() && !rewrite.keys().isEmpty()) {
            // Only the SUT can say that the failure has moved.
            return false;
        }
        TestCase<C> best = attempts.best();
        List<Operation> operations = best.operations();
        IntFunction<List<Operation>> replacement = i -> operations.get(i) instanceof ChainOperation
                ? List.of(operations.get(i))
                : rewrite.replacement().apply(operations.get(i));
        return attempts.rerun.moveFailure(
                rewrite.keys(),
                () -> attempts.with(() ->
                                new TestCase<>(rewrite.config(), Edits.rewrite(operations, replacement), best.ending()))
                        || retiming.tryRewritten(rewrite.config(), replacement));
    }

    private Shortcuts.Trace<C> failing() {
        List<Operation> operations = attempts.operations();
        return new Shortcuts.Trace<>(
                attempts.best().config(),
                Edits.onBranch(operations).stream().map(operations::get).toList());
    }
}
