package dev.chainstep.properties;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a system can add to reports and to {@code explain}, from the SUT's side alone. All of it is optional. */
public interface Narrator {
    Narrator SILENT = new Narrator() {};

    /**
     * A point or a stretch of time to mark on a timeline, such as a cutoff or a voting period.
     *
     * @param lane the key on whose lane it is drawn; null for all
     * @param kind one word or two, for the legend
     * @param step the number of the step that it marks; 0 if it marks a time
     */
    record Mark(@Nullable Key lane, String kind, long from, long to, int step, String text) {
        /** From the moment at which the clock reaches {@code from} until it reaches {@code to}. */
        public Mark(@Nullable Key lane, String kind, long from, long to, String text) {
            this(lane, kind, from, to, 0, text);
        }

        /** Marks one step, such as a crash, among the many that a slot can hold. */
        public static Mark at(Step step, @Nullable Key lane, String kind, String text) {
            return new Mark(lane, kind, step.timeAfter(), step.timeAfter(), step.number(), text);
        }
    }

    default String timeUnit() {
        return "slot";
    }

    /** Lines that say why a transition happened, such as the stake on each side of a tally. */
    default List<String> explain(Transition transition) {
        return List.of();
    }

    default List<Mark> marks(Branch branch) {
        return List.of();
    }

    /** The keys that get a lane on a timeline; with none, every key that changes does. */
    default List<KeyPattern> lanes() {
        return List.of();
    }

    /** The state changes that the system allows, so that a report can show those never reached. Null is absence. */
    record Edge(
            KeyPattern keys,
            @Nullable String from,
            @Nullable String to) {}

    default List<Edge> edges() {
        return List.of();
    }

    /** An operation's arguments in the system's own notation; by default they are listed by name. */
    default Optional<String> arguments(Operation operation) {
        return Optional.empty();
    }

    /** Whether a failure's report has what is {@link #tell told} below each step, and not only of the last. */
    default boolean tellsEveryStep() {
        return false;
    }

    /** A line or a few for the verbose log, beside the step's operation and changes, and for the report if it fails. */
    default Optional<String> tell(Step step) {
        return Optional.empty();
    }
}
