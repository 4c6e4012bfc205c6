package dev.chainstep.model.quorum;

import java.math.BigInteger;

/** The numbers that the contracts fix. */
public final class Protocol {
    public static final long FIRST_BLOCK = 1;
    public static final int MAX_QUORUMS = 192;
    public static final int MAX_STRATEGIES_PER_QUORUM = 32;

    /** The width of stakes, weights and multipliers. */
    public static final int STAKE_BITS = 96;

    /** The width of share balances and of their products with multipliers. */
    public static final int SHARE_BITS = 256;

    /** The width of secret keys and block numbers: what every JSON reader takes exactly. */
    public static final int SMALL_INTEGER_BITS = 53;

    /** The multiplier that makes one share weigh one. */
    public static final BigInteger UNIT_MULTIPLIER = BigInteger.TEN.pow(18);

    /** How many bips make a whole. */
    public static final int ALL_BIPS = 10_000;

    public static final int PAUSE_REGISTRATION = 1;
    public static final int PAUSE_DEREGISTRATION = 2;
    public static final int PAUSE_UPDATES = 4;

    private Protocol() {}
}
