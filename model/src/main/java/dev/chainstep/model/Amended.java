package dev.chainstep.model;

/** The state of an {@link AmendedModel}: that of the model that it derives from, and its own. */
public record Amended<S, X>(S base, X extra) {
    public Amended<S, X> withBase(S changed) {
        return new Amended<>(changed, extra);
    }

    public Amended<S, X> withExtra(X changed) {
        return new Amended<>(base, changed);
    }
}
