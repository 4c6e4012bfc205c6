package example;

import static org.bitcoinj.base.BitcoinNetwork.REGTEST;

import com.google.common.collect.*;
import dev.chainstep.model.*;
import dev.chainstep.sut.*;
import java.io.*;
import java.math.BigInteger;
import java.util.*;
import org.bitcoinj.base.*;
import org.bitcoinj.core.*;
import org.bitcoinj.core.Transaction;
import org.bitcoinj.crypto.ECKey;
import org.bitcoinj.script.ScriptBuilder;
import org.bitcoinj.wallet.Wallet;

/** The adapter builds real blocks and transactions, and hands them to a BlockChain and a Wallet. It has no peers. */
final class WalletSut implements Sut<Coins.Config> {
    private static final ECKey OURS = ECKey.fromPrivate(BigInteger.TWO), THEIRS = ECKey.fromPrivate(BigInteger.TEN);
    private static final Block GENESIS = NetworkParameters.of(REGTEST).getGenesisBlock();
    private final Map<Long, Sha256Hash> blocks = new HashMap<>(Map.of(BlockOperation.GENESIS, GENESIS.getHash()));
    private final BiMap<Id, Sha256Hash> txs = HashBiMap.create();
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
        for (Transaction tx : wallet.getTransactions(false)) {
            if (tx.getConfidence().getDepthInBlocks() == 0) state.put("pending/" + id(tx), true);
            else state.put("depth/" + id(tx), tx.getConfidence().getDepthInBlocks());
        }
        wallet.calculateAllSpendCandidates()
                .forEach(out -> state.put("spendable/" + id(out.getParentTransaction()), true));
        return state;
    }

    public Support support() {
        return Support.DEFAULT
                .withRestart()
                .following(Following.LONGEST_BRANCH
                        .withAnnouncements()
                        .withRepeats()
                        .withEarlyBlocks()
                        .withTies(Following.Ties.FIRST_SEEN));
    }

    private Block build(BlockOperation.Block block) {
        Transaction coinbase = Transaction.coinbase(("block " + block.id()).getBytes());
        coinbase.addOutput(Coin.COIN, THEIRS);
        Block real = new Block(
                4,
                blocks.get(block.parent()),
                null,
                GENESIS.time().plusSeconds(block.height()),
                GENESIS.getDifficultyTarget(),
                0,
                List.of(coinbase));
        block.transactions().forEach(tx -> real.addTransaction(build((Coins.Tx) tx)));
        real.solve();
        blocks.put(block.id(), real.getHash());
        return real;
    }

    private Transaction build(Coins.Tx tx) {
        Transaction real = new Transaction();
        for (Id in : tx.inputs().toList().sortBy(Id::value))
            real.addInput(
                    txs.getOrDefault(in, Sha256Hash.of(in.toString().getBytes())), 0, ScriptBuilder.createEmpty());
        real.addOutput(Coin.COIN, (tx.paysUs() ? OURS : THEIRS).toAddress(ScriptType.P2PKH, REGTEST));
        real.addOutput(
                Coin.ZERO, ScriptBuilder.createOpReturnScript(tx.id().toString().getBytes()));
        txs.put(tx.id(), real.getTxId());
        return real;
    }

    private long id(Transaction tx) {
        return txs.inverse().get(tx.getTxId()).value();
    }
}
