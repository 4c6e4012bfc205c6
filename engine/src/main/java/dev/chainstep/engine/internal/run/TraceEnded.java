package dev.chainstep.engine.internal.run;

/** Ends a trace without a failure: at its length, at a known defect, or where a scenario cannot go on. */
public final class TraceEnded extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TraceEnded() {
        super(
                "the trace ends here: it met a known defect, its limit, or an assumption that does not hold",
                null,
                false,
                false);
    }
}
