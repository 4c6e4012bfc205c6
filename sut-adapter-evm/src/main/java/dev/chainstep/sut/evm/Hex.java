package dev.chainstep.sut.evm;

import static com.google.common.base.Preconditions.checkArgument;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.util.FastHex;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.bouncycastle.util.BigIntegers;

/** Bytes, numbers and addresses as JSON-RPC and Solidity write them. */
public final class Hex {
    public static final Address ZERO_ADDRESS = address(BigInteger.ZERO);

    static final int WORD = 32;
    private static final int ADDRESS_BYTES = 20;
    private static final Pattern ADDRESS = Pattern.compile("0x\\p{XDigit}{40}");

    private Hex() {}

    /**
     * Reads an address in any mix of cases.
     *
     * @throws IllegalArgumentException for other text, which the message leaves out because it may be a key
     */
    public static Address address(String text) {
        checkArgument(ADDRESS.matcher(text).matches(), "expected an address: 0x and 40 hex digits");
        return address(number(text));
    }

    /** A number as a {@code bytes32}. */
    public static byte[] word(BigInteger number) {
        return BigIntegers.asUnsignedByteArray(WORD, number);
    }

    public static String of(byte[] bytes) {
        return "0x" + FastHex.encodeToString(bytes);
    }

    static Address address(BigInteger number) {
        return Address.wrap(Address.toChecksumAddress(number));
    }

    /** In lower case, which saves hashing it for a checksum. */
    static String of(Address address) {
        return of(BigIntegers.asUnsignedByteArray(ADDRESS_BYTES, address.value()));
    }

    static String quantity(long number) {
        return "0x" + Long.toHexString(number);
    }

    static String quantity(BigInteger number) {
        return "0x" + number.toString(16);
    }

    static byte[] bytes(String text) {
        return FastHex.decode(text, 2, text.length() - 2);
    }

    static BigInteger number(String text) {
        return new BigInteger(text.substring(2), 16);
    }
}
