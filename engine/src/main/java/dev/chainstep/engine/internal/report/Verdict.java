package dev.chainstep.engine.internal.report;

/** What a run, or one system in it, comes to. Later constants outrank earlier ones. */
public enum Verdict {
    PASSED("passed"),
    NO_VERDICT("NO VERDICT"),
    FAILED("FAILED");

    private final String word;

    Verdict(String word) {
        this.word = word;
    }

    public String word() {
        return word;
    }
}
