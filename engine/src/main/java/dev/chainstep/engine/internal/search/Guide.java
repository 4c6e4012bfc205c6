package dev.chainstep.engine.internal.search;

import com.google.common.base.Stopwatch;
import dev.chainstep.engine.internal.explore.Explorer;
import dev.chainstep.engine.internal.explore.Node;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.engine.internal.world.Stage;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.RunOptions;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** An explorer, with the effort that it may spend and the corpus that it adds to. */
final class Guide<C extends Record, W> {

    /** However much choosing traces costs, one step in so many is left for exploring. */
    private static final int LEAST_EXPLORING = 4;

    final Explorer<W> explorer;

    private final Stage<C, W> stage;
    private final Effort effort;
    private final Corpus<C> corpus;
    private long spentOnChoosing;

    Guide(Stage<C, W> stage, Effort effort, Corpus<C> corpus, RunOptions options, int longest) {
        this.stage = stage;
        this.effort = effort;
        this.corpus = corpus;

        Stopwatch watch = Stopwatch.createStarted();
        BooleanSupplier isOver = () -> options.progress().isStopped()
                || options.time()
                        .filter(time -> watch.elapsed().compareTo(time) > 0)
                        .isPresent();
        explorer = new Explorer<>(stage, options.seed(), longest, isOver);
    }

    /** Explores as far as it may, and gives the trace that is most worth sending; null if there is none, or no effort left. */
    @Nullable
    Node<W> next(Explorer.Aim aim) {
        explorer.exploreUntil(
                Math.max(effort.allowed() - effort.credit(), spentOnChoosing + effort.allowed() / LEAST_EXPLORING));
        long spent = explorer.spent();
        if (spent > effort.allowed() + effort.credit()) {
            return null;
        }
        long majors = explorer.majorsSent();
        Node<W> end = explorer.next(aim, effort.rivals());
        spentOnChoosing += explorer.spent() - spent;
        if (end != null && explorer.majorsSent() > majors && corpus.hasRoom()) {
            corpus.keep(writeDown(end));
        }
        return end;
    }

    /** Is told of every trace of the run, guided or not, by the length that was planned for it. */
    void earn(int steps) {
        effort.earn(steps, explorer.spent(), explorer.spentAtLastFind());
    }

    /** A walk with look-ahead costs several model steps for each that is sent, and one thread makes them all. */
    boolean mayWander(long number) {
        return explorer.spent() < 2 * effort.allowed() && number / RandomWalk.LONG_SAMPLE % 4 != 3;
    }

    long sutSteps() {
        return effort.sutSteps();
    }

    TestCase<C> writeDown(Node<W> end) {
        List<Node<W>> path = end.path();
        List<Operation> operations = path.stream()
                .flatMap(node -> stage.operationsOf(node.state()).stream())
                .toList();
        return new TestCase<>(stage.configOf(path.get(0).state()), operations, null);
    }
}
