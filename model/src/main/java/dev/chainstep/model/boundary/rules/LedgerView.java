package dev.chainstep.model.boundary.rules;

import static dev.chainstep.model.View.all;
import static dev.chainstep.model.View.each;
import static dev.chainstep.model.View.key;
import static dev.chainstep.model.View.part;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.View;
import dev.chainstep.model.boundary.Keys;
import dev.chainstep.model.boundary.Lovelace;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a client sees of the ledger: all of it. */
final class LedgerView {
    private static final View<Epoch> EPOCH = all(
            single(Keys.EPOCH, Epoch::number),
            single(Keys.PHASE, Epoch::phase),
            single(Keys.PARAMS, Epoch::params),
            single(Keys.PREV_PARAMS, Epoch::prevParams),
            single(Keys.NEXT_PARAMS, Epoch::nextParams),
            single(Keys.INCENTIVES, Epoch::incentives),
            single(Keys.END, Epoch::end));

    private static final View<Pots> POTS = all(
            single(Keys.RESERVES, pots -> pots.reserves().value()),
            single(Keys.TREASURY, pots -> pots.treasury().value()),
            single(Keys.FEES, pots -> pots.fees().value()),
            single(Keys.PREV_FEES, pots -> pots.prevFees().value()),
            single(Keys.DEPOSITS, pots -> pots.deposits().value()),
            single(Keys.FLOAT, pots -> pots.floating().value()));

    private static final View<Account> ACCOUNT = all(
            key(Keys.REGISTERED, account -> account.registered() ? true : null),
            unlessZero(Keys.UTXO, Account::utxo),
            unlessZero(Keys.REWARDS, Account::rewards),
            unlessZero(Keys.REFUND, Account::refund),
            key(Keys.DELEGATION, Account::pool),
            part(Account::snapshots, snapshots(Keys.ACCOUNT_MARK, Keys.ACCOUNT_SET, Keys.ACCOUNT_GO)));

    private static final View<Pool> POOL = all(
            key(Keys.POOL_PARAMS, Pool::params),
            key(Keys.POOL_FUTURE, Pool::future),
            part(Pool::snapshots, snapshots(Keys.POOL_MARK, Keys.POOL_SET, Keys.POOL_GO)),
            key(Keys.RETIRING, Pool::retiring),
            key(Keys.BLOCKS, pool -> pool.blocks() == 0 ? null : pool.blocks()),
            key(Keys.PREV_BLOCKS, pool -> pool.prevBlocks() == 0 ? null : pool.prevBlocks()));

    private static final View<PendingRewards> PENDING = all(
            each(PendingRewards::leader, unlessZero(Keys.PENDING_LEADER, reward -> reward)),
            each(PendingRewards::member, unlessZero(Keys.PENDING_MEMBER, reward -> reward)));

    private static final View<QueuedMirs> MIRS = all(
            unlessZero(Keys.MIR_RESERVES, QueuedMirs::reserves), unlessZero(Keys.MIR_TREASURY, QueuedMirs::treasury));

    private static final View<EpochLog> LOG = all(
            each(EpochLog::pools, whole(Keys.LOG_POOL)),
            each(EpochLog::rewards, whole(Keys.LOG_REWARD)),
            each(EpochLog::proposals, whole(Keys.LOG_PROPOSAL)),
            key(Keys.LOG_END, EpochLog::end));

    static final View<Ledger> VIEW = all(
            part(Ledger::epoch, EPOCH),
            part(Ledger::pots, POTS),
            each(Ledger::accounts, ACCOUNT),
            each(Ledger::pools, POOL),
            each(Ledger::pending, PENDING),
            each(Ledger::mirs, MIRS),
            each(Ledger::dreps, whole(Keys.DREP)),
            each(Ledger::proposals, whole(Keys.PROPOSAL)),
            each(Ledger::archive, LOG));

    private LedgerView() {}

    private static <S> View<S> single(Key key, Function<S, ? extends @Nullable Object> value) {
        return key(key.pattern(), value);
    }

    private static <S> View<S> whole(KeyPattern pattern) {
        return key(pattern, value -> value);
    }

    private static <S> View<S> unlessZero(KeyPattern pattern, Function<S, Lovelace> amount) {
        return key(
                pattern,
                holder -> amount.apply(holder).isZero()
                        ? null
                        : amount.apply(holder).value());
    }

    private static <T> View<Snapshots<T>> snapshots(KeyPattern mark, KeyPattern set, KeyPattern go) {
        return all(key(mark, Snapshots::mark), key(set, Snapshots::set), key(go, Snapshots::go));
    }
}
