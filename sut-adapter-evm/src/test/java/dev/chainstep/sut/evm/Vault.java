package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Event;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import com.esaulpaugh.headlong.abi.TupleType;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The contract in the resource {@code Vault.sol}. */
final class Vault {
    static final byte[] CODE = creationCode();
    static final Event<Tuple> LOCKED = Event.create("Locked", TupleType.parse("(address,uint256)"), true, false);
    static final Function REFUSE_WITH = Function.parse("refuseWith(bytes)");
    static final Function FAIL = Function.parse("fail(bytes)");
    static final Function BURN = Function.parse("burn(uint256)");
    static final Function FORWARD = Function.parse("forward(address,bytes)", "(bool)");
    static final Function SPAWN = Function.parse("spawn()", "(address)");
    static final Function SEEN = Function.parse("seen()", "(uint256,uint256,uint256,uint256,uint256,uint256)");

    private Vault() {}

    private static byte[] creationCode() {
        try {
            return HexFormat.of()
                    .parseHex(
                            Resources.toString(Resources.getResource(Vault.class, "Vault.hex"), StandardCharsets.UTF_8)
                                    .strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] error(String signature, Object... arguments) {
        return Function.parse(signature).encodeCallWithArgs(arguments).array();
    }
}
