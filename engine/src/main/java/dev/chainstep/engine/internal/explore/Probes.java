package dev.chainstep.engine.internal.explore;

import java.math.BigInteger;

/** Hears what the code of one step does. A site is any number that names a place in that code, alike in every run. */
public interface Probes {
    /** The code has come to this place. */
    void branch(int site);

    void compare(int site, long left, long right);

    void compare(int site, BigInteger left, BigInteger right);
}
