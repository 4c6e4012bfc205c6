package dev.chainstep.sut.evm;

import static com.google.common.base.Preconditions.checkState;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Event;
import com.esaulpaugh.headlong.abi.Tuple;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.state.Footprint;
import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.evm.internal.backend.Reading;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a call returned, or how it reverted. To ask a reverted call for its values is a failure of the SUT. */
public final class Result {
    private final Call call;
    private final Reading reading;
    private final Receipt receipt;
    private @Nullable Tuple values;

    Result(Call call, Reading reading) {
        this.call = call;
        this.reading = reading;
        receipt = reading.receipt();
    }

    public boolean ok() {
        return receipt.ok();
    }

    /** For Chainstep's own adapters: what a view of {@link Reads} read, if that is known. */
    public @Nullable Footprint footprint() {
        return reading.footprint();
    }

    public Revert revert() {
        checkState(!ok(), "%s did not revert", call);
        return new Revert(receipt);
    }

    /** For a call that sets the scene: if it reverted, the run has no verdict. */
    @CanIgnoreReturnValue
    public Result required() {
        if (!ok()) {
            throw new NoVerdictException(toString());
        }
        return this;
    }

    /** All that it returned, in headlong's types. */
    public Tuple values() {
        if (!ok()) {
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

    /** The arguments of each event of this kind that any contract emitted, in order. A call that reverted has none. */
    public List<Tuple> events(Event<?> event) {
        return events(log -> true, event);
    }

    public List<Tuple> events(Address emitter, Event<?> event) {
        return events(log -> log.address().equals(Word.of(emitter.value())), event);
    }

    private List<Tuple> events(Predicate<Log> among, Event<?> event) {
        List<Word> name = event.isAnonymous()
                ? List.of()
                : List.of(Keccak.of(event.getCanonicalSignature().getBytes(StandardCharsets.UTF_8)));
        // ERC-20's and ERC-721's Transfer have one signature, and differ only in their topics.
        int topics = name.size() + event.getIndexedParams().size();
        return receipt.logs().stream()
                .filter(among.and(log -> log.topics().size() == topics
                        && log.topics().subList(0, name.size()).equals(name)))
                .map(log -> decode(event, log))
                .toList();
    }

    Call call() {
        return call;
    }

    private Tuple decode(Event<?> event, Log log) {
        try {
            return event.decodeArgs(log.topics().stream().map(Word::toBytes).toArray(byte[][]::new), log.data());
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw new NoVerdictException(
                    call + " emitted an event whose data does not fit " + event.getCanonicalSignature(), e);
        }
    }

    private Tuple decode() {
        try {
            return call.function().decodeReturn(ByteBuffer.wrap(receipt.output()));
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw new NoVerdictException(
                    call + " returned " + receipt.output().length + " bytes that are not "
                            + call.function().getOutputs(),
                    e);
        }
    }

    @Override
    public String toString() {
        return call + (ok() ? " succeeded" : " reverted with " + revert());
    }
}
