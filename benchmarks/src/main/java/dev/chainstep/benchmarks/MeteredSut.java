package dev.chainstep.benchmarks;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Progress;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;

/**
 * Notes the CPU time of the thread that drives a SUT, from its first trace to its last failure. The engine searches
 * and shrinks on threads of its own, each with its own instance, and asks for the log whenever a trace fails.
 */
final class MeteredSut<C> implements Sut<C> {
    static final String SPENT = "the budget is spent";

    private final Sut<C> sut;
    private double began = Double.NaN;
    private double latest;
    private final double mostSeconds;
    private long stepsLeft;
    private Runnable whenSpent = () -> {};

    /** It stops the run at the last step of its budget. */
    MeteredSut(Sut<C> sut, long mostSteps, Progress progress) {
        this(sut, mostSteps, Double.POSITIVE_INFINITY);
        whenSpent = progress::stop;
    }

    /** It ends the search at the first start past either budget. */
    MeteredSut(Sut<C> sut, long mostSteps, double mostSeconds) {
        stepsLeft = mostSteps;
        this.mostSeconds = mostSeconds;
        this.sut = sut;
    }

    double seconds() {
        return latest - began;
    }

    @Override
    public void start(C config) throws Exception {
        latest = Clock.THREAD_CPU.now();
        began = Double.isNaN(began) ? latest : began;
        if (stepsLeft < 0 || seconds() > mostSeconds) {
            throw new NoVerdictException(SPENT);
        }
        sut.start(config);
    }

    @Override
    public String logTail() {
        latest = Clock.THREAD_CPU.now();
        return sut.logTail();
    }

    @Override
    public Reply perform(Operation operation) throws Exception {
        if (--stepsLeft == 0) {
            whenSpent.run();
        }
        return sut.perform(operation);
    }

    @Override
    public Observation observe() throws Exception {
        return sut.observe();
    }

    @Override
    public boolean takesBatches() {
        return sut.takesBatches();
    }

    @Override
    public Support support() {
        return sut.support();
    }
}
