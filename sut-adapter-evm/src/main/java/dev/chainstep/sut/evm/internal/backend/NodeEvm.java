package dev.chainstep.sut.evm.internal.backend;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Place;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Value;
import dev.chainstep.sut.evm.internal.node.Anvil;
import dev.chainstep.sut.evm.internal.node.CallTrace;
import dev.chainstep.sut.evm.internal.node.Head;
import dev.chainstep.sut.evm.internal.node.Reader;
import dev.chainstep.sut.evm.internal.node.Rpc;
import dev.chainstep.sut.evm.internal.node.StateDiff;
import dev.chainstep.sut.evm.internal.node.Wire;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The back end on anvil. The node traces each request in the open block, and what that would change is then written to
 * its state. So any address can send, a block holds any number of requests, and a long wait costs nothing.
 */
public final class NodeEvm implements Evm {
    private static final Map<String, Object> CALLS =
            Map.of("tracer", "callTracer", "tracerConfig", Map.of("withLog", true));
    private static final Map<String, Object> DIFF =
            Map.of("tracer", "prestateTracer", "tracerConfig", Map.of("diffMode", true, "disableCode", true));
    private static final Map<String, Object> DIFF_WITH_CODE =
            Map.of("tracer", "prestateTracer", "tracerConfig", Map.of("diffMode", true));
    private static final Map<BlockField, String> OVERRIDES = Map.of(
            BlockField.NUMBER, "number",
            BlockField.TIMESTAMP, "time",
            BlockField.GAS_LIMIT, "gasLimit",
            BlockField.BASE_FEE, "baseFee");

    /** A mark: the open block, and what the latest write overwrote. */
    private static final class Version {
        final @Nullable Version parent;
        final Map<BlockField, Word> block;
        final Map<Place, Object> overwritten;

        Version(@Nullable Version parent, Map<BlockField, Word> block, Map<Place, Object> overwritten) {
            this.parent = parent;
            this.block = block;
            this.overwritten = overwritten;
        }
    }

    /** How a request ended, and what it changed. */
    record Effect(Receipt receipt, Map<Place, Object> changes) {}

    private final Anvil node;
    private final Head head;
    private Version version;

    private NodeEvm(Anvil node, Head head) {
        this.node = node;
        this.head = head;
        version = new Version(null, head.block(), Map.of());
    }

    /** Takes a node for sole use, until it is closed. */
    public static NodeEvm take(Rpc rpc) {
        Anvil node = Wire.understanding(() -> Anvil.take(rpc));
        try {
            return new NodeEvm(node, Head.of(rpc));
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
    }

    Head head() {
        return head;
    }

    @Override
    public Receipt send(Request request) {
        return perform(request).receipt;
    }

    Effect perform(Request request) {
        Place noncePlace = Place.of(Place.Kind.NONCE, request.from());
        long nonce = (Long) node.read(noncePlace);
        // The node raises a sender's nonce before a call, which would move what a contract as sender then creates.
        long lowered = request.to() == null || nonce == 0 ? nonce : nonce - 1;
        Map<String, Object> overrides = Map.of(
                request.from().toAddressString(),
                Map.of("nonce", Word.of(lowered).toString()));
        Receipt receipt = call(request, overrides);
        if (!receipt.ok()) {
            return new Effect(receipt, Map.of());
        }
        StateDiff diff = diff(request, DIFF, overrides);
        // Nonces tell when a contract was made, and only then is the code, which is long, asked for.
        if (diff.after().keySet().stream()
                        .filter(place -> place.kind() == Place.Kind.NONCE)
                        .count()
                > 1) {
            diff = diff(request, DIFF_WITH_CODE, overrides);
        }
        long raised = (Long) diff.after().getOrDefault(noncePlace, lowered + 1);
        diff.add(noncePlace, nonce, request.to() != null && raised == lowered + 1 ? nonce : raised);
        write(diff.before(), diff.after());
        return new Effect(receipt, diff.after());
    }

    @Override
    public Receipt call(Request request) {
        return call(request, Map.of());
    }

    private Receipt call(Request request, Map<String, Object> overrides) {
        if (!request.value().isZero() && balance(request.from()).isBelow(request.value())) {
            return new Receipt(Status.INSUFFICIENT_BALANCE, Bytes.NONE, 0, List.of(), Word.ZERO);
        }
        return Wire.understanding(() -> new CallTrace(trace(request, CALLS, overrides)).receipt());
    }

    @Override
    public List<Reading> callAll(List<Request> views) {
        Request batch = Request.of(
                Reader.ADDRESS,
                Reader.ADDRESS,
                Word.ZERO,
                Reader.encode(views),
                views.get(0).gas());
        List<Receipt> receipts =
                Wire.understanding(() -> node.attempt("eth_call", transaction(batch), "latest", Map.of(), openBlock())
                        .map(output -> Reader.decode(views, Wire.bytes(output.asText())))
                        .orElse(List.of()));
        // Only a call on its own tells why it gave nothing, or which one used up the gas of them all.
        return IntStream.range(0, views.size())
                .mapToObj(i -> receipts.isEmpty() || receipts.get(i).output().length == 0
                        ? call(views.get(i))
                        : receipts.get(i))
                .map(receipt -> new Reading(receipt, null))
                .toList();
    }

    @Override
    public List<Word> calledBy(Request request, byte[] prefix) {
        return Wire.understanding(() -> new CallTrace(trace(request, CALLS, Map.of()))
                .calledWith(prefix)
                .toList());
    }

    private StateDiff diff(Request request, Map<String, Object> tracer, Map<String, Object> overrides) {
        return Wire.understanding(() -> StateDiff.of(trace(request, tracer, overrides)));
    }

    private Value trace(Request request, Map<String, Object> tracer, Map<String, Object> overrides) {
        Map<String, Object> options = new HashMap<>(tracer);
        options.put("blockOverrides", openBlock());
        options.put("stateOverrides", overrides);
        return node.ask("debug_traceCall", transaction(request), "latest", options);
    }

    private static Map<String, String> transaction(Request request) {
        Map<String, String> fields = new HashMap<>(Map.of(
                "from", request.from().toAddressString(),
                "input", Wire.hex(request.data()),
                "value", request.value().toString(),
                "gas", Word.of(request.gas()).toString()));
        if (request.to() != null) {
            fields.put("to", request.to().toAddressString());
        }
        return fields;
    }

    private Map<String, String> openBlock() {
        Map<String, String> fields = new HashMap<>();
        OVERRIDES.forEach((field, name) -> fields.put(name, get(field).toString()));
        fields.put("coinbase", get(BlockField.COINBASE).toAddressString());
        fields.put("random", Wire.hex(get(BlockField.PREVRANDAO).toBytes()));
        return fields;
    }

    @Override
    public Code code(Word account) {
        return (Code) node.read(Place.of(Place.Kind.CODE, account));
    }

    @Override
    public Word balance(Word account) {
        return (Word) node.read(Place.of(Place.Kind.BALANCE, account));
    }

    @Override
    public void setBalance(Word account, Word wei) {
        put(Map.of(Place.of(Place.Kind.BALANCE, account), wei));
    }

    void put(Map<Place, Object> values) {
        write(Maps.toMap(values.keySet(), node::read), values);
    }

    private void write(Map<Place, Object> before, Map<Place, Object> after) {
        if (!before.equals(after)) {
            node.write(after);
            version = new Version(version, version.block, before);
        }
    }

    @Override
    public Word get(BlockField field) {
        return version.block.getOrDefault(field, Word.ZERO);
    }

    @Override
    public void set(BlockField field, Word value) {
        if (!value.equals(get(field))) {
            Map<BlockField, Word> block = new EnumMap<>(version.block);
            block.put(field, value);
            version = new Version(version, block, Map.of());
        }
    }

    @Override
    public Object mark() {
        return version;
    }

    @Override
    public void rollBackTo(Object mark) {
        Map<Place, Object> oldest = new HashMap<>();
        for (; version != mark; version = requireNonNull(version.parent)) {
            oldest.putAll(version.overwritten);
        }
        node.write(oldest);
    }

    @Override
    public void close() {
        node.close();
    }

    @Override
    public String toString() {
        return node.toString();
    }
}
