package dev.chainstep.engine.internal.run;

import dev.chainstep.properties.report.Failure;

/** Carries the first failure of a trace out of the code that drives it. */
public final class Broken extends AssertionError {
    private static final long serialVersionUID = 1L;

    final transient Failure failure;

    public Broken(Failure failure) {
        super(null, failure.error() == null ? null : failure.error().cause());
        this.failure = failure;
    }

    @Override
    public String getMessage() {
        return failure.property() + " broken at step " + failure.step() + ". "
                + failure.broken().get(0).statement() + " " + failure.message();
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
