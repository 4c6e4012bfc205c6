package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import dev.chainstep.sut.NoVerdictException;
import java.math.BigInteger;

/** A function of a contract, with its arguments and any ether that goes with it. */
public record Call(Address to, Function function, Tuple arguments, BigInteger wei) {
    /** The arguments have headlong's types: {@code int} for uint8, {@code BigInteger} for uint256, and so on. */
    public static Call to(Address contract, Function function, Object... arguments) {
        return new Call(contract, function, Tuple.from(arguments), BigInteger.ZERO);
    }

    public Call paying(BigInteger amount) {
        return new Call(to, function, arguments, amount);
    }

    byte[] data() {
        try {
            return function.encodeCall(arguments).array();
        } catch (IllegalArgumentException e) {
            throw new NoVerdictException("the adapter's arguments do not fit " + this + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return function.getCanonicalSignature() + " of " + to;
    }
}
