package dev.chainstep.properties.unit;

/** What became of one property. Only {@link #HELD} is a pass. */
public enum Verdict {
    HELD("held"),
    BROKEN("BROKEN"),
    /** It was asked for and could not be judged, which fails a check. */
    NO_VERDICT("NO VERDICT"),
    OPTED_OUT("opted out"),
    /** It did not apply, as B1 without a golden file, or another failure came first. */
    NOT_CHECKED("not checked");

    private final String shown;

    Verdict(String shown) {
        this.shown = shown;
    }

    String shown() {
        return shown;
    }
}
