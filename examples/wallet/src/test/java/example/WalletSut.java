package example;

import static org.bitcoinj.base.BitcoinNetwork.REGTEST;
import static org.bitcoinj.script.ScriptBuilder.*;

import dev.chainstep.model.*;
import dev.chainstep.sut.*;
import java.io.*;
import java.util.*;
import org.bitcoinj.base.*;
import org.bitcoinj.core.*;
import org.bitcoinj.core.Transaction;
import org.bitcoinj.crypto.ECKey;
import org.bitcoinj.wallet.Wallet;

/** The adapter builds real blocks and transactions, and hands them to a BlockChain and a Wallet. It has no peers. */
final class WalletSut implements Sut<Coins.Config> {
    private static final ECKey OURS = ECKey.fromPrivate(new byte[] {2}), THEIRS = ECKey.fromPrivate(new byte[] {10});
    private static final Block GENESIS = NetworkParameters.of(REGTEST).getGenesisBlock();
    private final Map<Long, Sha256Hash> blocks = new HashMap<>(Map.of(BlockOperation.GENESIS, GENESIS.getHash()));
    private final Map<Id, Sha256Hash> txs = new HashMap<>();
    private final Map<Sha256Hash, Long> ids = new HashMap<>();
    private BlockChain chain;
    private Wallet wallet;

    public void start(Coins.Config config) throws Exception {
        Context.propagate(new Context()); // It holds the confidence of every transaction.
        wallet = Wallet.createBasic(REGTEST);
        wallet.importKey(OURS);
        chain = new BlockChain(REGTEST, wallet, new org.bitcoinj.store.MemoryBlockStore(GENESIS));
    }

    public Reply perform(Operation step) throws Exception {
        if (step instanceof BlockOperation.Announce announce) {
            wallet.receivePending(build((Coins.Tx) announce.transaction()), null);
        } else if (step instanceof BlockOperation.ReceiveBlock receive) {
            receive.missing().forEach(this::build);
            chain.add(build(receive.block()));
        } else { // A restart leaves only the wallet's saved form and the block store.
            var saved = new ByteArrayOutputStream();
            wallet.saveToFileStream(saved);
            Context.propagate(new Context());
            wallet = Wallet.loadFromFileStream(new ByteArrayInputStream(saved.toByteArray()));
            chain = new BlockChain(REGTEST, wallet, chain.getBlockStore());
        }
        return Reply.ok();
    }

    public Observation observe() {
        Observation state = new Observation();
        for (var tx : wallet.getTransactions(false)) {
            int depth = tx.getConfidence().getDepthInBlocks();
            state.put((depth == 0 ? "pending/" : "depth/") + ids.get(tx.getTxId()), depth == 0 ? true : depth);
        }
        for (var coin : wallet.getUnspents()) state.put("spendable/" + ids.get(coin.getParentTransactionHash()), true);
        return state;
    }

    public Support support() {
        var how = Following.LONGEST_BRANCH.withAnnouncements().withRepeats().withEarlyBlocks();
        return Support.DEFAULT.withRestart().following(how.withTies(Following.Ties.FIRST_SEEN));
    }

    private Block build(BlockOperation.Block block) {
        Transaction coinbase = Transaction.coinbase(("block " + block.id()).getBytes());
        coinbase.addOutput(Coin.COIN, THEIRS);
        Block real = new Block(4, blocks.get(block.parent()), null, GENESIS.time(), 0x207fffff, 0, List.of(coinbase));
        block.transactions().forEach(tx -> real.addTransaction(build((Coins.Tx) tx)));
        real.solve();
        blocks.put(block.id(), real.getHash());
        return real;
    }

    private Transaction build(Coins.Tx tx) {
        Transaction real = new Transaction();
        for (Id in : tx.inputs().toList().sortBy(Id::value))
            real.addInput(txs.getOrDefault(in, Sha256Hash.of(in.toString().getBytes())), 0, createEmpty());
        ECKey to = tx instanceof Coins.Spend spend && !spend.change() ? THEIRS : OURS;
        real.addOutput(Coin.COIN, to.toAddress(ScriptType.P2PKH, REGTEST));
        real.addOutput(Coin.ZERO, createOpReturnScript(tx.id().toString().getBytes()));
        txs.put(tx.id(), real.getTxId());
        ids.put(real.getTxId(), tx.id().value());
        return real;
    }
}
