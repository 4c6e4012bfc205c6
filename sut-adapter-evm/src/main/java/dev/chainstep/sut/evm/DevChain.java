package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.Transaction;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.evm.internal.abi.Hex;
import dev.chainstep.sut.evm.internal.backend.Backends;
import dev.chainstep.sut.evm.internal.backend.ConfirmedEvm;
import dev.chainstep.sut.evm.internal.backend.Evm;
import dev.chainstep.sut.evm.internal.backend.NodeEvm;
import dev.chainstep.sut.evm.internal.backend.Origin;
import dev.chainstep.sut.evm.internal.backend.Reading;
import dev.chainstep.sut.evm.internal.backend.StateDump;
import dev.chainstep.sut.evm.internal.node.Reader;
import dev.chainstep.sut.evm.internal.node.Rpc;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chain for one SUT, which runs in this process unless it is opened {@link #onNode}.
 *
 * <p>Nothing is mined. Each transaction runs in the open block, whose number and time come from {@link #advance} alone.
 * Any address can send, and gas is counted but free.
 */
public final class DevChain implements AutoCloseable {
    /** That of {@link #connect}. It is far above any real chain's, because one call may touch hundreds of records. */
    public static final long DEFAULT_GAS_LIMIT = 500_000_000;

    /** The most that a transaction may have on Ethereum. */
    public static final long NETWORK_GAS_LIMIT = Transaction.GAS_CAP;

    public static final long SECONDS_PER_BLOCK = 12;

    /** The system property that names an anvil, by its URL, on which every embedded call is confirmed. */
    public static final String CONFIRM_ON = ConfirmedEvm.PROPERTY;

    private final Evm evm;
    private final FunctionCheck functions;
    private final long baseBlock;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private @Nullable Object genesis;
    private boolean settingUp;

    private DevChain(Evm evm, long gasLimit) {
        this.evm = evm;
        functions = new FunctionCheck(evm);
        baseBlock = evm.get(BlockField.NUMBER).clamped();
        setGasLimit(gasLimit);
        advance(1);
    }

    /** An empty chain, under the newest rules. */
    public static DevChain embedded() {
        return on(Backends.embedded(Origin.EMPTY), NETWORK_GAS_LIMIT);
    }

    /** A chain that starts from a file of {@code anvil --dump-state}. */
    public static DevChain fromDump(Path file) {
        return on(Backends.embedded(StateDump.read(file)), NETWORK_GAS_LIMIT);
    }

    public static DevChain connect(URI rpc, Duration timeout) {
        return connect(rpc, timeout, DEFAULT_GAS_LIMIT);
    }

    /**
     * A chain that starts at a node's latest block. It reads from the node what it needs, and writes nothing to it.
     *
     * @param timeout how long to wait for each answer
     * @param gasLimit for each call, whatever the node's own limits are
     * @throws NoVerdictException if the node cannot be reached
     */
    public static DevChain connect(URI rpc, Duration timeout, long gasLimit) {
        return on(Backends.over(new Rpc(rpc, timeout)), gasLimit);
    }

    /**
     * A chain whose calls run on anvil itself, which is slow, but has every precompile. It takes the node for its sole
     * use, and puts it back when closed.
     *
     * @throws NoVerdictException if the node cannot be reached, is not anvil, or is in use
     */
    public static DevChain onNode(URI rpc, Duration timeout) {
        return on(NodeEvm.take(new Rpc(rpc, timeout)), NETWORK_GAS_LIMIT);
    }

    /** For Chainstep's own adapters, which choose a back end themselves. */
    public static DevChain on(Evm evm, long gasLimit) {
        return new DevChain(evm, gasLimit);
    }

    /** The open block, counted from 1 at the start. */
    public long block() {
        return evm.get(BlockField.NUMBER).clamped() - baseBlock;
    }

    /** The latest block of the node or the dump. Contracts see the open block as {@code baseBlock() + block()}. */
    public long baseBlock() {
        return baseBlock;
    }

    /** What contracts see as {@code block.timestamp}. */
    public long timestamp() {
        return evm.get(BlockField.TIMESTAMP).clamped();
    }

    /** Closes the open block, and opens the one that many later, at 12 seconds to a block. */
    public void advance(long blocks) {
        advance(blocks, LongMath.saturatedMultiply(blocks, SECONDS_PER_BLOCK));
    }

    /** Moves the block number and the time apart; either may stay. A new block has a new {@code prevrandao}. */
    public void advance(long blocks, long seconds) {
        long number = baseBlock + block();
        if (blocks < 0 || seconds < 0 || blocks > Long.MAX_VALUE - number || seconds > Long.MAX_VALUE - timestamp()) {
            throw new NoVerdictException("the chain cannot move by " + blocks + " blocks and " + seconds + " seconds");
        }
        set(BlockField.TIMESTAMP, Word.of(timestamp() + seconds));
        if (blocks > 0) {
            set(BlockField.NUMBER, Word.of(number + blocks));
            set(BlockField.PREVRANDAO, Keccak.of(Word.of(number + blocks).toBytes()));
        }
    }

    /** For the open block. */
    public void setPrevRandao(BigInteger value) {
        set(BlockField.PREVRANDAO, word(value));
    }

    /** What contracts see as {@code block.basefee}, from now on. Nobody pays it. */
    public void setBaseFee(BigInteger wei) {
        set(BlockField.BASE_FEE, word(wei));
    }

    /** The gas of each call, which contracts also see as {@code block.gaslimit}. */
    public void setGasLimit(long gas) {
        set(BlockField.GAS_LIMIT, word(BigInteger.valueOf(gas)));
    }

    /**
     * Creates a contract, as set-up: with no limit on its gas or size.
     *
     * @param initCode the compiler's creation code, followed by the encoded arguments of the constructor
     * @throws NoVerdictException if the constructor fails
     */
    public Address deploy(Address from, byte[] initCode) {
        Receipt receipt = send(Request.setUp(word(from), null, Word.ZERO, initCode));
        if (!receipt.ok()) {
            throw new NoVerdictException("cannot deploy: the constructor "
                    + (receipt.status() == Status.REVERT
                            ? "reverted with " + new Revert(receipt)
                            : "ended with " + receipt.status()));
        }
        return Hex.address(receipt.target().toBigInteger());
    }

    /**
     * Runs a transaction in the open block, and keeps its effects unless it reverts.
     *
     * @throws SutFailure if it runs out of gas
     * @throws NoVerdictException if there is no such contract or function
     */
    @CanIgnoreReturnValue
    public Result send(Address from, Call call) {
        Request request = request(word(from), call);
        int before = mark();
        Receipt receipt = send(request);
        return mark() == before
                ? resultOf(call, request, new Reading(receipt, null))
                : new Result(call, new Reading(receipt, null));
    }

    private Receipt send(Request request) {
        Object before = evm.mark();
        Receipt receipt = evm.send(request);
        noteChangeSince(before);
        return receipt;
    }

    /** Runs one call in the open block, and keeps nothing. It runs anew only if something that it read has changed. */
    public Result call(Call call) {
        return call(request(Reader.ADDRESS, call), call);
    }

    public Result call(Address from, Call call) {
        return call(request(word(from), call), call);
    }

    private Result call(Request request, Call call) {
        return resultOf(call, request, new Reading(evm.call(request), null));
    }

    /** Whether the contract, or the code that it is a proxy for, has the call's function. */
    public boolean has(Call call) {
        return functions.exists(request(Reader.ADDRESS, call));
    }

    public Reads reads() {
        return new Reads(this);
    }

    /** In wei. Gas is free, so only the ether that calls carry moves it. */
    public BigInteger balance(Address account) {
        return evm.balance(word(account)).toBigInteger();
    }

    public void setBalance(Address account, BigInteger wei) {
        Object before = evm.mark();
        evm.setBalance(word(account), word(wei));
        noteChangeSince(before);
    }

    /** Names what to do if the present step is rolled back, for an adapter that keeps state of its own. */
    public void onRollback(Runnable action) {
        undo.push(action);
    }

    /** A point to roll back to. It stays the same while nothing changes. */
    public int mark() {
        return undo.size();
    }

    void rollBackTo(int mark) {
        while (undo.size() > mark) {
            undo.pop().run();
        }
    }

    /** Goes back to where the first trace started. */
    void reset() {
        if (genesis == null) {
            genesis = evm.mark();
        }
        evm.rollBackTo(genesis);
        evm.tidy();
        undo.clear();
    }

    /** While it is set up, calls are exempt from the limits on gas and on the size of code. */
    void setSettingUp(boolean now) {
        settingUp = now;
    }

    List<String> notes() {
        return evm.notes();
    }

    List<Result> readAll(List<Call> calls) {
        List<Request> requests = new ArrayList<>(calls.size());
        calls.forEach(call -> requests.add(request(Reader.ADDRESS, call)));
        List<Reading> readings = evm.callAll(requests);
        List<Result> results = new ArrayList<>(calls.size());
        for (int i = 0; i < calls.size(); i++) {
            results.add(resultOf(calls.get(i), requests.get(i), readings.get(i)));
        }
        return results;
    }

    private void set(BlockField field, Word value) {
        Object before = evm.mark();
        evm.set(field, value);
        noteChangeSince(before);
    }

    private void noteChangeSince(Object before) {
        if (!evm.mark().equals(before)) {
            onRollback(() -> evm.rollBackTo(before));
        }
    }

    private Request request(Word from, Call call) {
        long gas = evm.get(BlockField.GAS_LIMIT).clamped();
        return new Request(
                from,
                word(call.to()),
                word(call.wei()),
                call.data(),
                settingUp ? Math.max(gas, Request.SET_UP_GAS) : gas,
                !settingUp);
    }

    private Result resultOf(Call call, Request request, Reading reading) {
        Receipt receipt = reading.receipt();
        // When an inner call runs out, each caller still holds a 64th of its gas, and may revert with any message.
        if (!receipt.ok() && receipt.gasUsed() > request.gas() / 4 * 3) {
            throw new SutFailure(
                    SutFailure.Kind.ERROR,
                    call.function().getName() + " ran out of gas: it failed after using most of the gasLimit of "
                            + request.gas() + ", as an endless loop or an invalid opcode does");
        }
        if (receipt.output().length == 0 && receipt.status() != Status.INSUFFICIENT_BALANCE) {
            functions.require(call, request);
        }
        return new Result(call, reading);
    }

    private static Word word(Address address) {
        return Word.of(address.value());
    }

    private static Word word(BigInteger number) {
        if (number.signum() < 0 || number.bitLength() > Word.BITS) {
            throw new NoVerdictException("the adapter gave the chain " + number + ", which is not a uint256");
        }
        return Word.of(number);
    }

    @Override
    public void close() {
        evm.close();
    }
}
