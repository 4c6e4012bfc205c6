package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.rules.Arithmetic;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;

/** The scale of a trace's amounts and parameters. */
public enum Numbers {
    /** Those of EigenLayer's integration suite. */
    ORIGINAL,
    /** So small that stakes, minimums and thresholds often coincide. */
    SMALL,
    /** Multipliers that leave remainders. */
    ROUNDING,
    /** Around 2^96, where terms wrap and sums overflow. */
    LIMITS;

    public static final EnumSetting<Numbers> CHOICE = new EnumSetting<>("numbers", Numbers.class, 1, 4, 2, 2);

    private static final long MILLION = 1_000_000;
    private static final long UNIT = Protocol.UNIT_MULTIPLIER.longValueExact();
    private static final BigInteger LARGEST_STAKE = Arithmetic.STAKE_LIMIT.subtract(BigInteger.ONE);
    private static final int LARGEST_BIPS = 65_535;

    /** This trace's. */
    public static Numbers of(Draw draw) {
        return CHOICE.ofTrace(draw);
    }

    public BigInteger shares(Draw draw) {
        return switch (this) {
            case ORIGINAL -> BigInteger.valueOf(draw.between(MILLION, 5 * MILLION));
            case SMALL -> BigInteger.valueOf(draw.between(1, draw.oneIn(4) ? 100 : 12));
            case ROUNDING -> BigInteger.valueOf(draw.between(1, draw.oneIn(4) ? 9 * UNIT : 1000));
            case LIMITS ->
                nearPowerOfTwo(
                        draw,
                        draw.oneIn(8)
                                ? draw.among(96, 96, 97, 128, 160, 196, 197, 240)
                                : draw.among(4, 32, 64, 80, 81, 82, 83, 93, 94, 95));
        };
    }

    /** Above 0. */
    public BigInteger multiplier(Draw draw) {
        return switch (this) {
            case ORIGINAL -> Protocol.UNIT_MULTIPLIER;
            case SMALL ->
                draw.oneIn(6) ? BigInteger.valueOf(draw.among(UNIT / 2, 2 * UNIT, 3 * UNIT)) : Protocol.UNIT_MULTIPLIER;
            case ROUNDING ->
                BigInteger.valueOf(
                        draw.oneIn(3)
                                ? draw.among(1L, UNIT / 3, UNIT - 1, UNIT + 1)
                                : draw.between(UNIT / 10, 3 * UNIT));
            case LIMITS ->
                draw.oneIn(6) ? asStake(nearPowerOfTwo(draw, draw.among(2, 60, 64, 96))) : Protocol.UNIT_MULTIPLIER;
        };
    }

    /** Above 0. */
    public BigInteger minimum(Draw draw) {
        return switch (this) {
            case ORIGINAL -> BigInteger.valueOf(MILLION);
            case SMALL -> BigInteger.valueOf(draw.between(1, 10));
            case ROUNDING -> BigInteger.valueOf(draw.between(1, 500));
            case LIMITS -> asStake(nearPowerOfTwo(draw, draw.among(2, 2, 32, 64, 80, 94)));
        };
    }

    public int kickBipsOfOperatorStake(Draw draw) {
        if (this == ORIGINAL) {
            return 15_000;
        }
        return draw.oneIn(6)
                ? draw.among(0, 1, LARGEST_BIPS, draw.below(LARGEST_BIPS))
                : draw.among(5_000, 10_000, 10_000, 11_000, 15_000);
    }

    public int kickBipsOfTotalStake(Draw draw) {
        if (this == ORIGINAL) {
            return 150;
        }
        return draw.oneIn(6)
                ? draw.among(0, 1, 150, LARGEST_BIPS, draw.below(LARGEST_BIPS))
                : draw.among(2_500, 3_333, 5_000, 10_000, 10_000);
    }

    /** The nearest amount that 96 bits hold. */
    static BigInteger asStake(BigInteger amount) {
        return amount.max(BigInteger.ZERO).min(LARGEST_STAKE);
    }

    private static BigInteger nearPowerOfTwo(Draw draw, int exponent) {
        return BigInteger.ONE.shiftLeft(exponent).add(BigInteger.valueOf(draw.between(-2, 1)));
    }
}
