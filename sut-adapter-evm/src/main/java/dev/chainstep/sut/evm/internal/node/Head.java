package dev.chainstep.sut.evm.internal.node;

import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * A node's latest block, and the rules by which it runs.
 *
 * @param fork empty if they are none that the embedded EVM knows
 */
public record Head(Map<BlockField, Word> block, Optional<Fork> fork) {
    public static Head of(Rpc rpc) {
        return Wire.understanding(() -> {
            Value latest = rpc.ask("eth_getBlockByNumber", "latest", false);
            Map<String, Value> fields = latest.asObject();
            Map<BlockField, Word> block = new EnumMap<>(BlockField.class);
            block.put(BlockField.CHAIN_ID, Wire.word(rpc.ask("eth_chainId")));
            block.put(BlockField.NUMBER, Wire.word(latest.field("number")));
            block.put(BlockField.TIMESTAMP, Wire.word(latest.field("timestamp")));
            block.put(BlockField.COINBASE, Wire.word(latest.field("miner")));
            block.put(
                    BlockField.BASE_FEE,
                    fields.get("baseFeePerGas") instanceof Value.Text fee ? Wire.word(fee) : Word.ZERO);
            block.put(BlockField.BLOB_BASE_FEE, Word.ONE);
            return new Head(block, forkOf(rpc, fields));
        });
    }

    /** Anvil names its rules. For another node the header tells, except that Osaka added nothing to it. */
    private static Optional<Fork> forkOf(Rpc rpc, Map<String, Value> header) {
        String name = rpc.attempt("anvil_nodeInfo")
                .map(info -> info instanceof Fields ? info.asObject().get("hardFork") : null)
                .map(Value::toString)
                .orElse("");
        return switch (name) {
            case "Cancun", "Ecotone", "Fjord", "Granite", "Holocene" -> Optional.of(Fork.CANCUN);
            case "Prague", "Isthmus", "Jovian" -> Optional.of(Fork.PRAGUE);
            case "Osaka", "Bpo1", "Bpo2", "Bpo3", "Bpo4", "Bpo5" -> Optional.of(Fork.OSAKA);
            case "" ->
                Optional.of(
                        header.containsKey("blobGasUsed") && !header.containsKey("requestsHash")
                                ? Fork.CANCUN
                                : Fork.OSAKA);
            default -> Optional.empty();
        };
    }

    public Word get(BlockField field) {
        return block.getOrDefault(field, Word.ZERO);
    }
}
