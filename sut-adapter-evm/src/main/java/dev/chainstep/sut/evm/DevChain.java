package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A chain on an anvil node, which starts where the node stood and is put back when closed.
 *
 * <p>Nothing is mined. The node runs each transaction in the open block, whose number and time come from {@link
 * #advance} alone, and what it changed is then written to the node's state. So any address can send, a block holds any
 * number of transactions without being replayed for each read, and a long wait costs nothing.
 */
public final class DevChain implements AutoCloseable {
    /** Far above any real chain's, because one call may touch hundreds of records. */
    public static final long DEFAULT_GAS_LIMIT = 500_000_000;

    public static final long SECONDS_PER_BLOCK = 12;

    private static final Tracer TOP_CALL = new Tracer("callTracer", Map.of("onlyTopCall", true));
    private static final Tracer CALL_TREE = new Tracer("callTracer", Map.of("onlyTopCall", false));
    private static final Tracer DIFF = new Tracer("prestateTracer", Map.of("diffMode", true, "disableCode", true));
    private static final Tracer DIFF_WITH_CODE = new Tracer("prestateTracer", Map.of("diffMode", true));
    private static final Address READER = Hex.address(Reader.ADDRESS);

    private record Tracer(String name, Map<String, Boolean> config) {}

    private final Anvil node;
    private final long gasLimit;
    private final FunctionCheck functions;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private long block = 1;

    private DevChain(Anvil node, long gasLimit) {
        this.node = node;
        this.gasLimit = gasLimit;
        functions = new FunctionCheck(node);
    }

    public static DevChain connect(URI rpc, Duration timeout) {
        return connect(rpc, timeout, DEFAULT_GAS_LIMIT);
    }

    /**
     * Takes a node for this chain's sole use.
     *
     * @param timeout how long to wait for each answer
     * @param gasLimit for each call, whatever the node's own limits are
     * @throws NoVerdictException if the node cannot be reached, is not anvil, or is in use
     */
    public static DevChain connect(URI rpc, Duration timeout, long gasLimit) {
        return new DevChain(understanding(() -> Anvil.take(new Rpc(rpc, timeout))), gasLimit);
    }

    /** The open block, counted from 1 at the start of a trace. */
    public long block() {
        return block;
    }

    /** The node's latest block. Contracts see the open block as {@code baseBlock() + block()}. */
    public long baseBlock() {
        return node.latestBlock();
    }

    /** What contracts see as {@code block.timestamp}. */
    public long timestamp() {
        return node.latestTimestamp() + SECONDS_PER_BLOCK * block;
    }

    /** Closes the open block, and opens the one that many later. */
    public void advance(long blocks) {
        long before = block;
        if (blocks < 0 || blocks > (Long.MAX_VALUE - timestamp()) / SECONDS_PER_BLOCK) {
            throw new NoVerdictException("the chain cannot move by " + blocks + " blocks");
        }
        block += blocks;
        onRollback(() -> block = before);
    }

    /**
     * Runs a transaction in the open block, and keeps its effects unless it reverts.
     *
     * @throws SutFailure if it runs out of gas
     * @throws NoVerdictException if there is no such contract or function
     */
    @CanIgnoreReturnValue
    public Result send(Address from, Call call) {
        StateDiff diff = understanding(() -> {
            StateDiff withoutCode = new StateDiff(trace(from, call, DIFF), from);
            return withoutCode.mayChangeCode() ? new StateDiff(trace(from, call, DIFF_WITH_CODE), from) : withoutCode;
        });
        // A diff does not tell how the call ended, but one that changed something did not revert.
        boolean plainSuccess = !diff.isEmpty() && call.function().getOutputs().isEmpty();
        Result result = plainSuccess ? new Result(call, true, new byte[0]) : call(from, call);
        if (!diff.isEmpty()) {
            change(diff.redo(), diff.undo());
        }
        return result;
    }

    /** Runs one call in the open block, and keeps nothing. For more than one, {@link #reads} is faster. */
    public Result call(Call call) {
        return call(READER, call);
    }

    public Result call(Address from, Call call) {
        return understanding(() -> {
            Result result = resultOf(call, trace(from, call, TOP_CALL));
            if (result.isBlank()) {
                functions.require(call, () -> trace(from, call, CALL_TREE));
            }
            return result;
        });
    }

    /** Whether the contract, or the code that it is a proxy for, has the call's function. */
    public boolean has(Call call) {
        return understanding(() -> functions.exists(call, () -> trace(READER, call, CALL_TREE)));
    }

    public Reads reads() {
        return new Reads(this);
    }

    /** In wei. Gas is free, so only the ether that calls carry moves it. */
    public BigInteger balance(Address account) {
        return understanding(() ->
                Hex.number(node.ask("eth_getBalance", Hex.of(account), "latest").asText()));
    }

    public void setBalance(Address account, BigInteger wei) {
        change(List.of(balanceRequest(account, wei)), List.of(balanceRequest(account, balance(account))));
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

    void reset() {
        node.reset();
        undo.clear();
        block = 1;
    }

    List<Result> readAll(List<Call> calls) {
        Map<String, String> batch = transaction(READER, READER, Reader.encode(calls), BigInteger.ZERO);
        List<Result> results = understanding(() -> node.attempt("eth_call", batch, "latest", Map.of(), openBlock())
                .map(output -> Reader.decode(calls, Hex.bytes(output.asText())))
                .orElse(List.of()));
        // Only a call on its own tells why it gave nothing, or which one used up the gas of them all.
        return IntStream.range(0, calls.size())
                .mapToObj(i -> results.isEmpty() || results.get(i).isBlank() ? call(calls.get(i)) : results.get(i))
                .toList();
    }

    private void change(List<Request> requests, List<Request> reversal) {
        node.write(requests);
        onRollback(() -> node.write(reversal));
    }

    private Result resultOf(Call call, Value frame) {
        Map<String, Value> fields = frame.asObject();
        boolean ok = !fields.containsKey("error");
        // When an inner call runs out, each caller still holds a 64th of its gas, and may revert with any message.
        if (!ok && Hex.number(frame.field("gasUsed").asText()).longValue() > gasLimit / 4 * 3) {
            throw new SutFailure(
                    SutFailure.Kind.ERROR,
                    call.function().getName() + " ran out of gas: it failed after using most of the gasLimit of "
                            + gasLimit + ", as an endless loop or an invalid opcode does");
        }
        return new Result(
                call,
                ok,
                Hex.bytes(fields.getOrDefault("output", Value.of("0x")).asText()));
    }

    private Value trace(Address from, Call call, Tracer tracer) {
        Map<String, Object> options =
                Map.of("tracer", tracer.name, "tracerConfig", tracer.config, "blockOverrides", openBlock());
        return node.ask("debug_traceCall", transaction(from, call.to(), call.data(), call.wei()), "latest", options);
    }

    private Map<String, String> transaction(Address from, Address to, byte[] data, BigInteger wei) {
        return Map.of(
                "from", Hex.of(from),
                "to", Hex.of(to),
                "input", Hex.of(data),
                "value", Hex.quantity(wei),
                "gas", Hex.quantity(gasLimit));
    }

    private Map<String, String> openBlock() {
        return Map.of("number", Hex.quantity(baseBlock() + block), "time", Hex.quantity(timestamp()));
    }

    private static Request balanceRequest(Address account, BigInteger wei) {
        return Request.of("anvil_setBalance", Hex.of(account), Hex.quantity(wei));
    }

    /** An answer of a shape that anvil never gives is no fault of the contracts. */
    private static <T> T understanding(Supplier<T> exchange) {
        try {
            return exchange.get();
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new NoVerdictException("the node does not answer as anvil 1.7 does: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        node.close();
    }
}
