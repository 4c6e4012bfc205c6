package dev.chainstep.model.boundary;

import dev.chainstep.model.Amount;
import dev.chainstep.model.Scalar;
import java.math.BigInteger;

/** An amount of money. No input is negative, but a difference may be. */
public record Lovelace(@Amount BigInteger value) implements Scalar {
    public static final Lovelace ZERO = of(0);

    public static Lovelace of(long value) {
        return new Lovelace(BigInteger.valueOf(value));
    }

    public Lovelace plus(Lovelace other) {
        return other.isZero() ? this : isZero() ? other : new Lovelace(value.add(other.value));
    }

    public Lovelace minus(Lovelace other) {
        return other.isZero() ? this : new Lovelace(value.subtract(other.value));
    }

    public Lovelace times(long count) {
        return new Lovelace(value.multiply(BigInteger.valueOf(count)));
    }

    public Lovelace negated() {
        return ZERO.minus(this);
    }

    /** Whether this is at least the other. */
    public boolean covers(Lovelace other) {
        return value.compareTo(other.value) >= 0;
    }

    public boolean isZero() {
        return value.signum() == 0;
    }

    @Override
    public String toString() {
        return value.toString();
    }
}
