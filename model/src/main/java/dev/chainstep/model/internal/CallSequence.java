package dev.chainstep.model.internal;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a fixed list of calls in order. A loop over lambdas dispatches on each, which costs more than most of them do.
 * So a list that runs often is linked into one method handle, whose targets the JIT compiler knows and can inline.
 */
public final class CallSequence<A, B, C> {
    public interface Call<A, B, C> {
        void run(@Nullable A first, @Nullable B second, C third);
    }

    /** Linking has the compiler do its work again, which a short run would not repay. */
    static final int RUNS_BEFORE_LINKING = 20_000;

    private final List<Call<A, B, C>> calls;
    private volatile @Nullable MethodHandle linked;

    /** Threads may lose each other's counts, which only delays the linking. */
    private int runs;

    public CallSequence(Iterable<? extends Call<A, B, C>> calls) {
        this.calls = Lists.newArrayList(calls);
    }

    public void run(@Nullable A first, @Nullable B second, C third) {
        MethodHandle handle = linked;
        if (handle == null) {
            runInLoop(first, second, third);
            return;
        }
        try {
            handle.invokeExact(first, second, third);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }

    private void runInLoop(@Nullable A first, @Nullable B second, C third) {
        if (calls.size() > 1 && ++runs >= RUNS_BEFORE_LINKING) {
            linked = link(calls);
        }
        for (int i = 0; i < calls.size(); i++) {
            calls.get(i).run(first, second, third);
        }
    }

    /** A balanced tree, since the compiler inlines only so deep. */
    private static MethodHandle link(List<? extends Call<?, ?, ?>> calls) {
        if (calls.size() > 1) {
            int half = calls.size() / 2;
            return MethodHandles.foldArguments(link(calls.subList(half, calls.size())), link(calls.subList(0, half)));
        }
        try {
            return MethodHandles.lookup()
                    .findVirtual(
                            Call.class, "run", MethodType.genericMethodType(3).changeReturnType(void.class))
                    .bindTo(calls.get(0));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Call has no method run", impossible);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        Throwables.throwIfUnchecked(thrown);
        return new IllegalStateException(thrown);
    }
}
