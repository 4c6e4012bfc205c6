package dev.chainstep.engine.internal.explore;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;

/** Values from a domain alone, with nothing known of the trace. */
public final class Guesses implements Choices {
    /** The widths at which integers, doubles and packed storage overflow. */
    private static final int[] WIDTHS = {7, 8, 15, 16, 24, 31, 32, 53, 63, 64, 96, 128, 256};

    /** A wider amount is seldom anything but a rejection. */
    private static final int USUAL_BITS = 70;

    private static final int NARROW_BITS = 5;

    private final Draw draw;

    public Guesses(Draw draw) {
        this.draw = draw;
    }

    @Override
    public BigInteger draw(Domain domain) {
        boolean favoured = !domain.favourites().isEmpty()
                && draw.percent(
                        switch (domain.kind()) {
                            case TOKEN -> 100;
                            case OPTION, ID -> 80;
                            default -> 25;
                        });
        BigInteger value = favoured ? draw.oneOf(domain.favourites()) : ofKind(domain);
        return domain.isUsual(value) ? value : uniform(domain);
    }

    private BigInteger ofKind(Domain domain) {
        return switch (domain.kind()) {
            case OPTION, RANGE, TOKEN -> uniform(domain);
            case LENGTH -> nearZero(domain, draw.oneIn(2) ? 1 : draw.below(4));
            case ID -> nearZero(domain, draw.below(draw.percent(70) ? 3 : 7));
            case TIME ->
                nearZero(domain, draw.oneIn(2) ? 0 : draw.below(draw.percent(80) ? 4 : 40))
                        .max(BigInteger.ONE);
            case AMOUNT -> isNarrow(domain) && draw.percent(70) ? uniform(domain) : amount(domain);
        };
    }

    /** As of a version or a count of rounds, where the high values are as usual as the low. */
    private static boolean isNarrow(Domain domain) {
        return domain.usualMost().bitLength() <= NARROW_BITS;
    }

    private BigInteger amount(Domain domain) {
        int bits = Math.max(1, Math.min(USUAL_BITS, domain.usualMost().bitLength()));
        int ticket = draw.below(100);
        BigInteger size;
        if (ticket < 45) {
            return nearZero(domain, draw.below(draw.oneIn(2) ? 4 : 11));
        } else if (ticket < 65) {
            size = BigInteger.valueOf(draw.below(draw.oneIn(2) ? 100 : 2000));
        } else if (ticket < 75) {
            size = BigInteger.TEN.pow(draw.below(bits * 3 / 10 + 1));
        } else if (ticket < 93) {
            size = draw.between(BigInteger.ZERO, BigInteger.ONE.shiftLeft(1 + draw.below(bits)));
        } else if (ticket < 98) {
            size = BigInteger.ONE
                    .shiftLeft(WIDTHS[draw.below(WIDTHS.length)])
                    .subtract(BigInteger.valueOf(draw.below(2)));
        } else {
            return draw.oneIn(2) ? domain.usualLeast() : domain.usualMost();
        }
        BigInteger signed = domain.usualLeast().signum() < 0 && draw.oneIn(4) ? size.negate() : size;
        return domain.isUsual(signed) ? signed : nearZero(domain, draw.below(11));
    }

    private static BigInteger nearZero(Domain domain, int distance) {
        return domain.usualLeast().max(BigInteger.ZERO).add(BigInteger.valueOf(distance));
    }

    private BigInteger uniform(Domain domain) {
        if (domain.usualLeast().bitLength() >= Long.SIZE || domain.usualMost().bitLength() >= Long.SIZE) {
            return draw.between(domain.usualLeast(), domain.usualMost());
        }
        long least = domain.usualLeast().longValue();
        long most = domain.usualMost().longValue();
        return BigInteger.valueOf(
                domain.kind() == Domain.Kind.OPTION
                        ? least + draw.below((int) (most - least + 1))
                        : draw.between(least, most));
    }
}
