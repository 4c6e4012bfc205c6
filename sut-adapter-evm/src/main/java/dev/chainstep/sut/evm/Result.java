package dev.chainstep.sut.evm;

import static com.google.common.base.Preconditions.checkState;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Tuple;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What a call returned, or how it reverted. To ask a reverted call for its values is a failure of the SUT. */
public final class Result {
    private final Call call;
    private final boolean ok;
    private final byte[] data;
    private @Nullable Tuple values;

    Result(Call call, boolean ok, byte[] data) {
        this.call = call;
        this.ok = ok;
        this.data = data;
    }

    public boolean ok() {
        return ok;
    }

    public Revert revert() {
        checkState(!ok, "%s did not revert", call);
        return new Revert(data);
    }

    /** For a call that sets the scene: if it reverted, the run has no verdict. */
    @CanIgnoreReturnValue
    public Result required() {
        if (!ok) {
            throw new NoVerdictException(toString());
        }
        return this;
    }

    /** All that it returned, in headlong's types. */
    public Tuple values() {
        if (!ok) {
            throw new SutFailure(SutFailure.Kind.ERROR, toString());
        }
        if (values == null) {
            values = decode();
        }
        return values;
    }

    /** The first value, which is an integer of any width. */
    public BigInteger number() {
        return number(0);
    }

    public BigInteger number(int position) {
        Number number = values().get(position);
        return number instanceof BigInteger big ? big : BigInteger.valueOf(number.longValue());
    }

    public Address address() {
        return values().get(0);
    }

    public byte[] bytes() {
        return values().get(0);
    }

    /** Whether it says nothing at all, as when there is no such contract or function, or when gas runs out. */
    boolean isBlank() {
        return data.length == 0;
    }

    private Tuple decode() {
        try {
            return call.function().decodeReturn(ByteBuffer.wrap(data));
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw new NoVerdictException(
                    call + " returned " + data.length + " bytes that are not "
                            + call.function().getOutputs(),
                    e);
        }
    }

    @Override
    public String toString() {
        return call + (ok ? " succeeded" : " reverted with " + revert());
    }
}
