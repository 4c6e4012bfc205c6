package dev.chainstep.sut.evm.contracts.internal.abi;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigInteger;
import java.util.regex.Pattern;

/**
 * An address as a trace holds it: a sender such as {@code alice}, a contract such as {@code Token} or {@code Token#2},
 * or hex. A name still means the same when steps are dropped, and in another release of the contracts.
 */
public record Party(String name) {
    public static final Party ZERO = at(BigInteger.ZERO);

    private static final Pattern FORM = Pattern.compile("0x\\p{XDigit}{1,40}|[A-Za-z_$][\\w$]*(#[1-9]\\d{0,8})?");

    /** Knows who is where on one chain. */
    public interface Directory {
        BigInteger addressOf(Party party);

        Party partyAt(BigInteger address);
    }

    public static Party parse(String text) {
        checkArgument(FORM.matcher(text).matches(), "\"%s\" is not a sender, a contract or an address", text);
        return text.startsWith("0x") ? at(new BigInteger(text.substring(2), 16)) : new Party(text);
    }

    public static Party at(BigInteger address) {
        return new Party("0x" + address.toString(16));
    }

    public boolean isHex() {
        return name.startsWith("0x");
    }

    /** The address of one that {@link #isHex}. */
    public BigInteger number() {
        return new BigInteger(name.substring(2), 16);
    }

    @Override
    public String toString() {
        return name;
    }
}
