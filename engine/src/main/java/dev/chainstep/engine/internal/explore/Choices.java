package dev.chainstep.engine.internal.explore;

import java.math.BigInteger;

/** Where a world gets the numbers of which it makes a config or an operation. */
public interface Choices {
    /** A number within the domain's range. */
    BigInteger draw(Domain domain);
}
