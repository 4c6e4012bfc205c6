package dev.chainstep.sut.evm;

import static java.util.Objects.requireNonNull;

import com.esaulpaugh.headlong.abi.Function;
import com.google.common.primitives.Bytes;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.internal.backend.Evm;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.bouncycastle.util.BigIntegers;

/** Tells a function that is missing from one that says nothing: both revert, or return, with no data. */
final class FunctionCheck {
    private record Target(Word contract, int selector) {}

    private final Evm evm;
    private final Set<Target> found = new HashSet<>();

    FunctionCheck(Evm evm) {
        this.evm = evm;
    }

    /** Gives no verdict unless the function exists. */
    void require(Call call, Request request) {
        if (!exists(request)) {
            String function = call.function().getCanonicalSignature();
            throw new NoVerdictException(
                    evm.code(requireNonNull(request.to())).isEmpty()
                            ? "there is no contract at " + call.to() + " on " + evm + ", to call " + function
                            : "the contract at " + call.to() + " has no function " + function);
        }
    }

    boolean exists(Request request) {
        Target target = new Target(
                requireNonNull(request.to()), ByteBuffer.wrap(request.data()).getInt());
        if (found.contains(target)) {
            return true;
        }
        byte[] selector = Arrays.copyOf(request.data(), Function.SELECTOR_LEN);
        if (dispatches(target.contract, selector)
                || evm.calledBy(request, selector).stream().anyMatch(inner -> dispatches(inner, selector))) {
            found.add(target);
        }
        return found.contains(target);
    }

    /** A dispatcher holds each selector as a constant, less its leading zero bytes. */
    private boolean dispatches(Word contract, byte[] selector) {
        Code code = evm.code(contract);
        Word delegate = code.delegate();
        byte[] constant = BigIntegers.asUnsignedByteArray(new BigInteger(1, selector));
        return Bytes.indexOf((delegate == null ? code : evm.code(delegate)).bytes(), constant) >= 0;
    }
}
