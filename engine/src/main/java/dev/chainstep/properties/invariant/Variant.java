package dev.chainstep.properties.invariant;

import dev.chainstep.model.Operation;

/** The second run of a {@link SecondRun}: operations to send, and the points at which both runs must look alike. */
public interface Variant {
    /** Starts from another config. Call it first, if at all. */
    void configure(Record config);

    /** Says how the variant differs, for the report: "with 4 shards instead of 1". */
    void describe(String how);

    /** Sends an operation, whatever comes of it. */
    void perform(Operation operation);

    /** Demands that the observation now is the one after this step of the first run. Steps must come in order. */
    void expectSameAs(Step step);

    /** Sends an operation in place of a step's own, and demands the same outcome and observation. */
    void substitute(Step step, Operation operation);

    default void repeat(Step step) {
        substitute(step, step.operation());
    }
}
