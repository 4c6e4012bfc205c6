package dev.chainstep.sut.evm.internal.node;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.AccountState;
import dev.chainstep.evm.internal.state.Place;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import java.util.List;
import java.util.Map;

/** A node's state at one block. It asks for each thing when that is first needed, for all threads, and only reads. */
public final class NodeSource implements Source {
    /** Some 50 MB. Past that, the oldest are asked for again. */
    private static final int MOST_KEPT = 250_000;

    private final Rpc rpc;
    private final Word block;
    private final Map<Word, AccountState> accounts = bounded();
    private final Map<Place, Word> slots = bounded();
    private final Map<Long, Word> hashes = bounded();
    private volatile boolean takesBatches = true;

    public NodeSource(Rpc rpc, Word block) {
        this.rpc = rpc;
        this.block = block;
    }

    @Override
    public AccountState account(Word address) {
        return accounts.computeIfAbsent(
                address,
                same -> Wire.understanding(() -> new AccountState(
                        Wire.word(ask("eth_getTransactionCount", address)).w0(),
                        Wire.word(ask("eth_getBalance", address)),
                        Code.of(Wire.bytes(ask("eth_getCode", address))),
                        Map.of())));
    }

    private Value ask(String method, Word address) {
        return rpc.ask(method, address.toAddressString(), block.toString());
    }

    @Override
    public Word slot(Word address, Word key) {
        return slots.computeIfAbsent(
                new Place(Place.Kind.SLOT, address, key), slot -> valueIn(rpc.ask(requestFor(slot))));
    }

    @Override
    public boolean isAtHand(Place slot) {
        return !takesBatches || slots.containsKey(slot);
    }

    @Override
    public synchronized void fetch(List<Place> wanted) {
        List<Place> missing = wanted.stream().filter(slot -> !isAtHand(slot)).toList();
        try {
            if (missing.size() > 1) {
                Streams.forEachPair(
                        missing.stream(),
                        rpc.askAll(Lists.transform(missing, this::requestFor)).stream(),
                        (slot, answer) -> slots.put(slot, valueIn(answer)));
            }
        } catch (NoVerdictException refused) {
            // Some providers take no batches, or only short ones. Any other trouble shows when the slot is asked for
            // alone.
            takesBatches = false;
        }
    }

    private RpcRequest requestFor(Place slot) {
        return RpcRequest.of(
                "eth_getStorageAt",
                slot.address().toAddressString(),
                Wire.hex(slot.key().toBytes()),
                block.toString());
    }

    private static Word valueIn(Value answer) {
        Word value = Wire.understanding(() -> Wire.word(answer));
        return value.isZero() ? Word.ZERO : value;
    }

    @Override
    public Word blockHash(long number) {
        if (number > block.clamped()) {
            return Source.super.blockHash(number);
        }
        return hashes.computeIfAbsent(
                number,
                same -> Wire.understanding(() -> Wire.word(
                        rpc.ask("eth_getBlockByNumber", Word.of(number).toString(), false)
                                .field("hash"))));
    }

    @Override
    public String toString() {
        return rpc.toString();
    }

    private static <K, V> Map<K, V> bounded() {
        return CacheBuilder.newBuilder().maximumSize(MOST_KEPT).<K, V>build().asMap();
    }
}
