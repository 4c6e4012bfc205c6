package dev.chainstep.model.boundary.rules;

import static dev.chainstep.model.View.all;
import static dev.chainstep.model.View.each;
import static dev.chainstep.model.View.key;
import static dev.chainstep.model.View.part;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.View;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.Lovelace;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a client sees of the ledger: all of it. */
final class BoundaryView {
    private static final View<Epoch> EPOCH = all(
            single(BoundaryKeys.EPOCH, Epoch::number),
            single(BoundaryKeys.PHASE, Epoch::phase),
            single(BoundaryKeys.PARAMS, Epoch::params),
            single(BoundaryKeys.PREV_PARAMS, Epoch::prevParams),
            single(BoundaryKeys.NEXT_PARAMS, Epoch::nextParams),
            single(BoundaryKeys.INCENTIVES, Epoch::incentives),
            single(BoundaryKeys.END, Epoch::end));

    private static final View<Pots> POTS = all(
            single(BoundaryKeys.RESERVES, pots -> pots.reserves().value()),
            single(BoundaryKeys.TREASURY, pots -> pots.treasury().value()),
            single(BoundaryKeys.FEES, pots -> pots.fees().value()),
            single(BoundaryKeys.PREV_FEES, pots -> pots.prevFees().value()),
            single(BoundaryKeys.DEPOSITS, pots -> pots.deposits().value()),
            single(BoundaryKeys.FLOAT, pots -> pots.floating().value()));

    private static final View<Account> ACCOUNT = all(
            key(BoundaryKeys.REGISTERED, account -> account.registered() ? true : null),
            unlessZero(BoundaryKeys.UTXO, Account::utxo),
            unlessZero(BoundaryKeys.REWARDS, Account::rewards),
            unlessZero(BoundaryKeys.REFUND, Account::refund),
            key(BoundaryKeys.DELEGATION, Account::pool),
            part(
                    Account::snapshots,
                    snapshots(BoundaryKeys.ACCOUNT_MARK, BoundaryKeys.ACCOUNT_SET, BoundaryKeys.ACCOUNT_GO)));

    private static final View<Pool> POOL = all(
            key(BoundaryKeys.POOL_PARAMS, Pool::params),
            key(BoundaryKeys.POOL_FUTURE, Pool::future),
            part(Pool::snapshots, snapshots(BoundaryKeys.POOL_MARK, BoundaryKeys.POOL_SET, BoundaryKeys.POOL_GO)),
            key(BoundaryKeys.RETIRING, Pool::retiring),
            key(BoundaryKeys.BLOCKS, pool -> pool.blocks() == 0 ? null : pool.blocks()),
            key(BoundaryKeys.PREV_BLOCKS, pool -> pool.prevBlocks() == 0 ? null : pool.prevBlocks()));

    private static final View<PendingRewards> PENDING = all(
            each(PendingRewards::leader, unlessZero(BoundaryKeys.PENDING_LEADER, reward -> reward)),
            each(PendingRewards::member, unlessZero(BoundaryKeys.PENDING_MEMBER, reward -> reward)));

    private static final View<QueuedMirs> MIRS = all(
            unlessZero(BoundaryKeys.MIR_RESERVES, QueuedMirs::reserves),
            unlessZero(BoundaryKeys.MIR_TREASURY, QueuedMirs::treasury));

    private static final View<EpochLog> LOG = all(
            each(EpochLog::pools, whole(BoundaryKeys.LOG_POOL)),
            each(EpochLog::rewards, whole(BoundaryKeys.LOG_REWARD)),
            each(EpochLog::proposals, whole(BoundaryKeys.LOG_PROPOSAL)),
            key(BoundaryKeys.LOG_END, EpochLog::end));

    static final View<Ledger> VIEW = all(
            part(Ledger::epoch, EPOCH),
            part(Ledger::pots, POTS),
            each(Ledger::accounts, ACCOUNT),
            each(Ledger::pools, POOL),
            each(Ledger::pending, PENDING),
            each(Ledger::mirs, MIRS),
            each(Ledger::dreps, whole(BoundaryKeys.DREP)),
            each(Ledger::proposals, whole(BoundaryKeys.PROPOSAL)),
            each(Ledger::archive, LOG));

    private BoundaryView() {}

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
