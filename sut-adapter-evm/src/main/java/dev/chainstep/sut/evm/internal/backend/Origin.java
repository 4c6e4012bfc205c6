package dev.chainstep.sut.evm.internal.backend;

import dev.chainstep.evm.internal.state.AccountState;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.internal.node.Head;
import dev.chainstep.sut.evm.internal.node.NodeSource;
import dev.chainstep.sut.evm.internal.node.Rpc;
import java.util.Map;
import java.util.Optional;

/**
 * Where an embedded EVM starts. One origin serves any number of them, in any threads.
 *
 * @param accounts are laid over the source
 * @param latest the block before the first that is opened
 */
public record Origin(Source source, Map<Word, AccountState> accounts, Map<BlockField, Word> latest, Fork fork) {
    /** No accounts, under the newest rules, with anvil's chain id and first fees. */
    public static final Origin EMPTY = new Origin(
            Source.EMPTY,
            Map.of(),
            Map.of(
                    BlockField.CHAIN_ID, Word.of(31_337),
                    BlockField.TIMESTAMP, Word.of(1_700_000_000),
                    BlockField.BASE_FEE, Word.of(1_000_000_000),
                    BlockField.BLOB_BASE_FEE, Word.ONE),
            Fork.OSAKA);

    /** A node's latest block. Empty if the embedded EVM does not know its rules. */
    public static Optional<Origin> of(Rpc rpc) {
        Head head = Head.of(rpc);
        return head.fork()
                .map(fork ->
                        new Origin(new NodeSource(rpc, head.get(BlockField.NUMBER)), Map.of(), head.block(), fork));
    }
}
