package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Value;
import dev.chainstep.sut.evm.internal.abi.Hex;
import dev.chainstep.sut.evm.internal.node.Wire;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;

/** A JSON-RPC server on loopback that answers as anvil does, with contracts written as lambdas. */
public final class MockNode implements AutoCloseable {
    public static final long LATEST_BLOCK = 100;
    public static final long LATEST_TIME = 1_000_000;

    /** Stands for a batch as a whole, among the methods. */
    static final String BATCH = "batch";

    public interface Body {
        Tuple run(Frame frame, Tuple arguments);
    }

    /** What a contract sees. All contracts share one storage. */
    public record Frame(Address sender, long block, long time, Map<Long, BigInteger> storage) {
        public BigInteger load(long slot) {
            return storage.getOrDefault(slot, BigInteger.ZERO);
        }

        public void store(long slot, BigInteger value) {
            storage.compute(slot, (same, old) -> value.signum() == 0 ? null : value);
        }
    }

    public static final class Reverted extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final byte[] data;
        private final boolean starved;

        public Reverted(byte[] data, boolean starved) {
            this.data = data;
            this.starved = starved;
        }

        public static Reverted with(String error, Object... arguments) {
            return new Reverted(
                    Function.parse(error).encodeCallWithArgs(arguments).array(), false);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Ending(boolean ok, byte[] data, boolean starved) {}

    private record State(Map<Long, BigInteger> storage, Map<String, String> code) {
        State copy() {
            return new State(new HashMap<>(storage), new HashMap<>(code));
        }
    }

    private static final String STORAGE_ACCOUNT = "0x" + "57".repeat(20);

    /** The methods asked for, in order. */
    public final List<String> asked = new CopyOnWriteArrayList<>();

    private final HttpServer server;
    private final Map<String, BiFunction<Frame, byte[], byte[]>> functions = new HashMap<>();
    private final Map<String, String> proxies = new HashMap<>();
    private final Map<String, String> canned = new HashMap<>();
    private final List<State> snapshots = new ArrayList<>();
    private State state = new State(new HashMap<>(), new HashMap<>());

    public MockNode() {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    public static Address address(int number) {
        return Hex.address(BigInteger.valueOf(number));
    }

    public URI uri() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/secret-path");
    }

    public synchronized void define(Address contract, Function function, Body body) {
        state.code.merge(text(contract), Hex.of(function.selector()), (old, more) -> old + more.substring(2));
        functions.put(
                text(contract) + Hex.of(function.selector()),
                (frame, data) -> function.getOutputs()
                        .encode(body.run(frame, function.decodeCall(data)))
                        .array());
    }

    synchronized void proxy(Address proxy, Address implementation) {
        state.code.put(text(proxy), "0xf4");
        proxies.put(text(proxy), text(implementation));
    }

    /** Real code, for a chain that only reads this node. */
    synchronized void install(Address contract, String code, Map<Long, BigInteger> storage) {
        state.code.put(text(contract), code);
        state.storage.putAll(storage);
    }

    /** From now on, answers a method with this text. */
    synchronized void answer(String method, String text) {
        canned.put(method, text);
    }

    /** Something that equals another only if the node's state is the same. */
    public synchronized Object contents() {
        return state.copy();
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        Value request = JsonText.parse(exchange.getRequestBody().readAllBytes());
        String reply = request instanceof Value.Items ? respondToAll(request.asList()) : respond(request);
        byte[] bytes = reply.getBytes(StandardCharsets.UTF_8);
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    /** Last first, as JSON-RPC allows. */
    private String respondToAll(List<Value> batch) {
        asked.add(BATCH);
        return canned.containsKey(BATCH)
                ? canned.get(BATCH)
                : Lists.reverse(batch.stream().map(this::respond).toList()).toString();
    }

    private String respond(Value request) {
        String method = request.field("method").asText();
        asked.add(method);
        return canned.containsKey(method)
                ? canned.get(method)
                : JsonText.write(Value.from(Map.of(
                        "id",
                        request.field("id"),
                        "result",
                        result(method, request.field("params").asList()))));
    }

    private Object result(String method, List<Value> params) {
        return switch (method) {
            case "anvil_metadata" -> Map.of("clientVersion", "anvil/v1.7.1");
            case "eth_getBlockByNumber" ->
                Map.of("number", quantity(LATEST_BLOCK), "timestamp", quantity(LATEST_TIME), "miner", STORAGE_ACCOUNT);
            case "anvil_nodeInfo" -> Map.of("hardFork", "Osaka");
            case "eth_chainId" -> "0x7a69";
            case "eth_getTransactionCount", "eth_getBalance" -> "0x0";
            case "eth_getStorageAt" ->
                Word.of(state.storage.getOrDefault(number(params.get(1)).longValue(), BigInteger.ZERO))
                        .toString();
            case "eth_getCode" -> state.code.getOrDefault(params.get(0).asText(), "0x");
            case "anvil_setCode" -> {
                state.code.put(params.get(0).asText(), params.get(1).asText());
                yield Value.Null.NULL;
            }
            case "anvil_setStorageAt" -> {
                new Frame(Hex.ZERO_ADDRESS, 0, 0, state.storage)
                        .store(number(params.get(1)).longValue(), number(params.get(2)));
                yield true;
            }
            case "evm_snapshot" -> {
                snapshots.add(state.copy());
                yield quantity(snapshots.size() - 1);
            }
            case "evm_revert" -> revert(number(params.get(0)).intValue());
            case "eth_call" -> readAll(params.get(0), params.get(3));
            case "debug_traceCall" -> trace(params.get(0), params.get(2));
            default -> throw new IllegalArgumentException(method);
        };
    }

    private boolean revert(int snapshot) {
        if (snapshot >= snapshots.size()) {
            return false;
        }
        state = snapshots.get(snapshot);
        snapshots.subList(snapshot, snapshots.size()).clear();
        return true;
    }

    private String readAll(Value transaction, Value block) {
        ByteBuffer input = ByteBuffer.wrap(Wire.bytes(transaction.field("input").asText()));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        while (input.hasRemaining()) {
            String to = Word.of(take(input, Word.BYTES)).toAddressString();
            byte[] data = take(input, new BigInteger(take(input, Word.BYTES)).intValue());
            Ending ending = run(frame(transaction, block), to, data);
            output.writeBytes(Hex.word(ending.ok ? BigInteger.ONE : BigInteger.ZERO));
            output.writeBytes(Hex.word(BigInteger.valueOf(ending.data.length)));
            output.writeBytes(ending.data);
        }
        return Hex.of(output.toByteArray());
    }

    private Object trace(Value transaction, Value options) {
        Frame frame = frame(transaction, options.field("blockOverrides"));
        String to = transaction.field("to").asText();
        Ending ending = run(frame, to, Wire.bytes(transaction.field("input").asText()));
        if (options.field("tracer").asText().equals("prestateTracer")) {
            Map<Long, BigInteger> after = ending.ok ? frame.storage : state.storage;
            return Map.of("pre", slotsOnlyIn(state.storage, after), "post", slotsOnlyIn(after, state.storage));
        }
        Map<String, Object> top = new HashMap<>();
        top.put(
                "gasUsed",
                ending.starved ? quantity(number(transaction.field("gas")).longValue() / 64 * 63) : "0x5208");
        top.put("output", Hex.of(ending.data));
        if (!ending.ok) {
            top.put("error", "execution reverted");
        }
        if (proxies.containsKey(to)) {
            top.put("calls", List.of(Map.of("to", proxies.get(to), "input", transaction.field("input"))));
        }
        return top;
    }

    private Ending run(Frame frame, String to, byte[] data) {
        BiFunction<Frame, byte[], byte[]> function =
                functions.get(proxies.getOrDefault(to, to) + Hex.of(Arrays.copyOf(data, Function.SELECTOR_LEN)));
        try {
            return function == null
                    ? new Ending(!state.code.containsKey(to), new byte[0], false)
                    : new Ending(true, function.apply(frame, data), false);
        } catch (Reverted reverted) {
            return new Ending(false, reverted.data, reverted.starved);
        }
    }

    private Frame frame(Value transaction, Value block) {
        return new Frame(
                Hex.address(transaction.field("from").asText()),
                number(block.field("number")).longValue(),
                number(block.field("time")).longValue(),
                new HashMap<>(state.storage));
    }

    private static Object slotsOnlyIn(Map<Long, BigInteger> these, Map<Long, BigInteger> others) {
        Map<String, String> slots = new HashMap<>();
        Sets.difference(these.entrySet(), others.entrySet())
                .forEach(slot -> slots.put(quantity(slot.getKey()), Hex.of(Hex.word(slot.getValue()))));
        return Map.of(STORAGE_ACCOUNT, Map.of("storage", slots));
    }

    private static String text(Address address) {
        return Word.of(address.value()).toAddressString();
    }

    private static String quantity(long number) {
        return Word.of(number).toString();
    }

    private static BigInteger number(Value hex) {
        return Word.parse(hex.asText()).toBigInteger();
    }

    private static byte[] take(ByteBuffer buffer, int length) {
        byte[] bytes = new byte[length];
        buffer.get(bytes);
        return bytes;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
