package dev.chainstep.properties.invariant;

import java.util.function.Supplier;

/** Mutable memory for one trace that, unlike a {@link Fold}, survives rollbacks. See {@link Branch#memo}. */
public record Memo<T>(Supplier<T> start) {}
