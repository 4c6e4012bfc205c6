package dev.chainstep.engine.internal.investigate;

import dev.chainstep.engine.internal.run.Deadline;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding.Evidence;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Investigation} needs to know of one kind of failing input: a trace, or a work unit's fixture.
 *
 * @param <T> an input, with what came of running it
 */
public interface Reproducer<T> {
    /** A SUT on which one failure is tried again. */
    interface Bench<T> {
        boolean repeats(T run);

        /** Tells of each smaller input that fails alike; returns false if it was cut short. It gives up at once if the input does not fail again. */
        boolean shrink(T found, Consumer<T> onSmaller);

        /** The failure is flaky, so shrinking is to give each input this many runs in which to fail. */
        void persist(int tries);

        /** Adds what only further runs can tell of the smallest. */
        default T explain(T smallest) {
            return smallest;
        }
    }

    /** How a run is told. {@code size} counts {@code unit}s, such as steps. */
    record Facts(
            Failure failure,
            int size,
            String unit,
            String logTail,
            @Nullable Evidence evidence) {}

    String system();

    Facts factsOf(T run);

    /** With its dot. */
    String fileSuffix();

    String fileText(T run, String name);

    /** What is saved beside the file whose name is {@code stem} and the suffix. */
    default Optional<Inspectable.Exhibit> exhibit(T run, String stem) {
        return Optional.empty();
    }

    /** The command or the call that runs a saved file again. */
    String again(Path file);

    /** The report, in which a flaky failure shows all of its input. */
    String text(T run, String remark, boolean flaky, String footer);

    /**
     * Does a job on a SUT. A {@link NoVerdictException} says why it ended early.
     *
     * @param onOtherFailure gets the inputs that fail in another way
     */
    void onBench(T found, Deadline deadline, Consumer<T> onOtherFailure, Consumer<Bench<T>> job);
}
