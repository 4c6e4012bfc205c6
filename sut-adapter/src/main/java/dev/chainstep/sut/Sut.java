package dev.chainstep.sut;

import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import java.util.List;

/**
 * A system under test. One instance runs many traces, one after another, on one thread at a time.
 *
 * <p>Whatever {@link #perform} or {@link #observe} throws is a failure of the SUT, and is shrunk like any other. Throw
 * {@link NoVerdictException} when the fault is the adapter's or the set-up's.
 *
 * @param <C> the system's config
 */
public interface Sut<C> extends AutoCloseable {
    /**
     * Forgets everything and starts a new trace.
     *
     * @throws DeclinedException for a config that this SUT cannot take; another is then drawn
     */
    void start(C config) throws Exception;

    /** Performs one operation. Unless the reply carries changes or a state, {@link #observe} is called next. */
    Reply perform(Operation operation) throws Exception;

    /** Everything that a client can see now. */
    Observation observe() throws Exception;

    /** What it takes and reports; asked after {@link #start}. {@link ChainOperation}s come only if named here. */
    default Support support() {
        return Support.DEFAULT;
    }

    /**
     * Whether it may be given a batch of steps before their replies are passed on, which is faster for a SUT that takes
     * microseconds a step. It then gets steps past the failing one, and must neither change an observation that it has
     * returned nor end its JVM.
     */
    default boolean takesBatches() {
        return false;
    }

    /** The end of its log, to show beside a failure. */
    default String logTail() {
        return "";
    }

    /** Lines for the summary about what it met and could not check, such as unmapped reverts; asked before closing. */
    default List<String> notes() {
        return List.of();
    }

    @Override
    default void close() {}
}
