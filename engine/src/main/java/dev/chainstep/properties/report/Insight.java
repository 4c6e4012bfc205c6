package dev.chainstep.properties.report;

import java.util.List;

/** What a run saw inside the code that it explored: which lines ran, and how each function answered. */
public record Insight(List<Source> sources, List<Calls> functions) {
    public static final Insight NONE = new Insight(List.of(), List.of());

    /** Its lines are those that have code, in order. */
    public record Source(String path, List<Line> lines) {}

    /**
     * One line, counted from 1.
     *
     * @param text empty if the source is not at hand
     * @param neverTied whether it has a comparison that ran, but never on its boundary
     */
    public record Line(int number, String text, boolean ran, boolean neverTied) {}

    /** All calls of one function, those made while exploring too. Running out of gas is one way not to be accepted. */
    public record Calls(String function, boolean isView, long made, long accepted, long outOfGas) {}
}
