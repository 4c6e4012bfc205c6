package dev.chainstep.properties.invariant;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.function.BiConsumer;

/**
 * A property that compares a trace with a variant of it, run on the same SUT. It is checked on a sample of traces and
 * on every replay. The plan must depend on the first run alone, so that a failure shrinks and replays.
 *
 * @param every one trace in so many is sampled
 */
public record SecondRun(String id, String statement, BiConsumer<Branch, Variant> plan, int every) {
    private static final int DEFAULT_SAMPLE = 64;

    /** A plan that adds no comparison to the variant leaves the property unexercised for that trace. */
    public static SecondRun named(String id, String statement, BiConsumer<Branch, Variant> plan) {
        return new SecondRun(id, statement, plan, DEFAULT_SAMPLE);
    }

    public SecondRun sampledEvery(int traces) {
        checkArgument(traces > 0, "sample at least one trace in so many");
        return new SecondRun(id, statement, plan, traces);
    }
}
