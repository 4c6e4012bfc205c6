package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Steps that wait for a SUT in this JVM, and its replies that wait for the judge. Generating, performing and judging
 * each take their turn at a whole batch, so each finds its code in the processor's caches.
 */
final class Backlog {
    private final Function<Operation, Reply> perform;
    private final Deque<Operation> waiting = new ArrayDeque<>();
    private final Deque<Reply> replies = new ArrayDeque<>();

    /** What the step after the last reply threw. It waits for its turn, as an earlier reply may be wrong. */
    private @Nullable Throwable thrown;

    Backlog(Function<Operation, Reply> perform) {
        this.perform = perform;
    }

    void add(Operation operation) {
        waiting.add(operation);
    }

    Reply nextReply() {
        if (replies.isEmpty() && thrown == null) {
            performAll();
        }
        if (replies.isEmpty()) {
            Throwables.throwIfUnchecked(requireNonNull(thrown, "no step is waiting"));
        }
        return replies.remove();
    }

    int repliesInHand() {
        return replies.size();
    }

    void clear() {
        waiting.clear();
        replies.clear();
        thrown = null;
    }

    private void performAll() {
        try {
            while (!waiting.isEmpty()) {
                replies.add(perform.apply(waiting.remove()));
            }
        } catch (CancellationException givenUp) {
            throw givenUp;
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
    }
}
