package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.google.common.primitives.Bytes;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.bouncycastle.util.BigIntegers;

/** Tells a function that is missing from one that says nothing: both revert, or return, with no data. */
final class FunctionCheck {
    private record Target(Address contract, Function function) {}

    private final Anvil node;
    private final Set<Target> found = new HashSet<>();

    FunctionCheck(Anvil node) {
        this.node = node;
    }

    /** Gives no verdict unless the function exists. The tree of the call is asked for only behind a proxy. */
    void require(Call call, Supplier<Value> callTree) {
        if (!exists(call, callTree)) {
            throw new NoVerdictException(
                    codeAt(Hex.of(call.to())).length == 0
                            ? "there is no contract at " + call.to() + " on " + node + ", to call "
                                    + call.function().getCanonicalSignature()
                            : "the contract at " + call.to() + " has no function "
                                    + call.function().getCanonicalSignature());
        }
    }

    boolean exists(Call call, Supplier<Value> callTree) {
        Target target = new Target(call.to(), call.function());
        byte[] selector = call.function().selector();
        if (!found.contains(target)
                && (dispatches(Hex.of(call.to()), selector) || forwards(callTree.get(), selector))) {
            found.add(target);
        }
        return found.contains(target);
    }

    private boolean forwards(Value frame, byte[] selector) {
        return frame.asObject().getOrDefault("calls", Value.list()).asList().stream()
                .filter(inner -> inner.field("input").asText().startsWith(Hex.of(selector)))
                .anyMatch(inner -> dispatches(inner.field("to").asText(), selector) || forwards(inner, selector));
    }

    /** A dispatcher holds each selector as a constant, less its leading zero bytes. */
    private boolean dispatches(String contract, byte[] selector) {
        byte[] constant = BigIntegers.asUnsignedByteArray(new BigInteger(1, selector));
        return Bytes.indexOf(codeAt(contract), constant) >= 0;
    }

    private byte[] codeAt(String contract) {
        return Hex.bytes(node.ask("eth_getCode", contract, "latest").asText());
    }
}
