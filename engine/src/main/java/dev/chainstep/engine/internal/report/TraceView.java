package dev.chainstep.engine.internal.report;

import dev.chainstep.model.Default;
import dev.chainstep.properties.Narrator;
import io.vavr.control.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A failing trace as the page draws it. A key is named by its place in {@code keys}, and a null value is absence.
 *
 * @param timeUnit empty for a trace without a clock
 * @param comparedWith what agreed with the SUT until the failure, such as {@code model}; empty if nothing was compared
 * @param reference what the expected side of the differences is
 * @param omitted how many steps come before the first of {@code steps}
 * @param lanes the keys that get a lane, besides those that differ
 * @param start the observation before the first of {@code steps}
 */
public record TraceView(
        String config,
        String timeUnit,
        String comparedWith,
        String reference,
        int omitted,
        long startTime,
        List<String> keys,
        List<Integer> lanes,
        List<Change> start,
        List<Row> steps,
        List<Mark> marks,
        List<Mismatch> differences,
        String logTail,
        Option<BlockTree> blocks) {

    public record Change(int key, @Nullable String value) {}

    /**
     * One step.
     *
     * @param outcome null if the SUT threw, died or hung in it
     * @param time after it
     * @param undone whether a fork took it back
     * @param about the lanes whose entity it names
     * @param notes what the system's narrator says of it
     */
    public record Row(
            String action,
            String arguments,
            @Nullable String outcome,
            Option<String> result,
            long time,
            @Default("false") boolean undone,
            @Default("[]") List<Change> changes,
            @Default("[]") List<Integer> about,
            @Default("[]") List<String> notes) {}

    /** As {@link Narrator.Mark}. */
    public record Mark(@Nullable Integer lane, String kind, long from, long to, int step, String text) {}

    /** A difference in a key, or without one in what {@code subject} names: the outcome or the result. */
    public record Mismatch(
            @Nullable Integer key,
            String subject,
            @Nullable String expected,
            @Nullable String actual) {}
}
