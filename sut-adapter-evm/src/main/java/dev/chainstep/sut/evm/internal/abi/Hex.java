package dev.chainstep.sut.evm.internal.abi;

import static com.google.common.base.Preconditions.checkArgument;

import com.esaulpaugh.headlong.abi.Address;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.internal.node.Wire;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.bouncycastle.util.BigIntegers;

/** Bytes, numbers and addresses as headlong takes them, and as text. */
public final class Hex {
    public static final Address ZERO_ADDRESS = address(BigInteger.ZERO);

    private static final Pattern ADDRESS = Pattern.compile("0x\\p{XDigit}{40}");

    private Hex() {}

    /**
     * Reads an address in any mix of cases.
     *
     * @throws IllegalArgumentException for other text, which the message leaves out because it may be a key
     */
    public static Address address(String text) {
        checkArgument(ADDRESS.matcher(text).matches(), "expected an address: 0x and 40 hex digits");
        return address(new BigInteger(text.substring(2), 16));
    }

    /** A number as a {@code bytes32}. */
    public static byte[] word(BigInteger number) {
        return BigIntegers.asUnsignedByteArray(Word.BYTES, number);
    }

    public static String of(byte[] bytes) {
        return Wire.hex(bytes);
    }

    public static Address address(BigInteger number) {
        return Address.wrap(Address.toChecksumAddress(number));
    }
}
