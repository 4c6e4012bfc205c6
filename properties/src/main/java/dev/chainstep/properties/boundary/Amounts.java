package dev.chainstep.properties.boundary;

import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;

/** Draws amounts at which rules turn: nothing, exactly a limit, one more, and round figures that divide evenly. */
final class Amounts {
    private static final Lovelace ONE = Lovelace.of(1);

    private Amounts() {}

    /** From 0 to the bound, and as often round as not. */
    static Lovelace upTo(Lovelace bound, Draw draw) {
        BigInteger amount = draw.between(BigInteger.ZERO, bound.value().max(BigInteger.ZERO));
        if (draw.oneIn(2)) {
            BigInteger unit = BigInteger.TEN.pow(amount.bitLength() / 4);
            amount = amount.subtract(amount.mod(unit));
        }
        return new Lovelace(amount);
    }

    /** Mostly a small part of the limit, so that a trace does not run dry; now and then all of it, or too much. */
    static Lovelace against(Lovelace limit, Draw draw) {
        return draw.oneIn(8)
                ? around(limit, draw)
                : draw.oneIn(12) ? Lovelace.ZERO : upTo(part(limit, draw.among(2, 10, 1000)), draw);
    }

    /** The limit, or one more or less. */
    static Lovelace around(Lovelace limit, Draw draw) {
        return new Lovelace(draw.among(limit, limit, limit.plus(ONE), limit.minus(ONE))
                .value()
                .max(BigInteger.ZERO));
    }

    static Lovelace part(Lovelace whole, long parts) {
        return new Lovelace(whole.value().divide(BigInteger.valueOf(parts)));
    }
}
