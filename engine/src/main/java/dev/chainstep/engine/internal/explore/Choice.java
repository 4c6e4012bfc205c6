package dev.chainstep.engine.internal.explore;

import java.math.BigInteger;

/** A number that a world drew. */
public record Choice(Domain domain, BigInteger value) {}
