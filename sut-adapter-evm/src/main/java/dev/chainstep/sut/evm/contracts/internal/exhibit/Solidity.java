package dev.chainstep.sut.evm.contracts.internal.exhibit;

import com.esaulpaugh.headlong.abi.Address;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.chainstep.model.Bytes;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Pieces of Solidity. Whatever a contract or its artifact says stays text in them. */
final class Solidity {
    private static final int LONGEST_TEXT = 400;
    private static final CharMatcher PRINTABLE = CharMatcher.inRange(' ', '~');
    private static final CharMatcher IN_NAMES =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z')).or(CharMatcher.inRange('0', '9'));

    private Solidity() {}

    /** To follow {@code //}. */
    static String comment(String text) {
        return Ascii.truncate(PRINTABLE.negate().replaceFrom(text, ' '), LONGEST_TEXT, "...");
    }

    static String string(String text) {
        return '"' + comment(text).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    static String identifier(String text) {
        return IN_NAMES.negate().replaceFrom(text, '_');
    }

    static String hex(byte[] bytes) {
        return "hex\"" + HexFormat.of().formatHex(bytes) + '"';
    }

    static String address(BigInteger address) {
        return Address.toChecksumAddress(address);
    }

    /** The prefix keeps a contract's name apart from the test's own. */
    static String party(Party party) {
        return party.isHex()
                ? address(party.number())
                : Senders.ADDRESSES.containsKey(party) ? party.name() : "the" + identifier(party.name());
    }

    /** With its arguments in the open, where they need no types to be declared. */
    static String data(Invocation call, Roster roster) {
        Member function = call.endpoint().member();
        StringJoiner parts = new StringJoiner(", ", "abi.encodeWithSignature(", ")").add(string(function.signature()));
        boolean isPlain =
                function.kind() == Member.Kind.FUNCTION && function.signature().length() < LONGEST_TEXT;
        for (int i = 0; i < call.arguments().size(); i++) {
            AbiType type = function.inputs().part(i);
            Object argument = call.arguments().get(i);
            if (argument instanceof Party party) {
                parts.add(party(party));
            } else if (argument instanceof Bytes bytes && type.toString().startsWith("bytes")) {
                parts.add(type + "(" + hex(bytes.toByteArray()) + ")");
            } else if (argument instanceof BigInteger || argument instanceof Boolean) {
                parts.add(type + "(" + argument + ")");
            } else {
                isPlain = false;
            }
        }
        return isPlain ? parts.toString() : hex(call.data(roster));
    }
}
