package dev.chainstep.engine.internal.run;

import static com.google.common.base.Preconditions.checkState;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.internal.node.Journal;
import dev.chainstep.simulator.internal.node.StoredNode;
import dev.chainstep.simulator.internal.node.Table;
import java.util.Set;

/** The vault as a node, with bugs of the kinds that the engine must tell apart. */
class VaultNode extends StoredNode<Vault.Config> {
    enum Bug {
        EARLY,
        CAPS_AMOUNT,
        THROWS,
        SILENT_SLOT,
        TRIPS_ON_SILENT_SLOT,
        RESTART_UNLOCKS,
        ROLLBACK_KEEPS_TIME
    }

    private static final Key SLOT = Key.of("slot");
    private static final KeyPattern LOCK = KeyPattern.of("lock/*");

    private final Set<Bug> bugs;
    private Table<long[]> locks;
    private Table<Long> clock;
    private long delay;
    private long highest;
    private boolean restarted;
    private boolean rolledBack;
    private long hidden;

    VaultNode(Bug... bugs) {
        this.bugs = Set.of(bugs);
    }

    @Override
    protected void genesis(Vault.Config config, Journal journal) {
        locks = new Table<>(journal, (user, old, lock) -> touch(LOCK.key(user)));
        clock = new Table<>(journal, (row, old, now) -> touch(SLOT));
        clock.put(0, 0L);
        delay = config.delay();
        highest = 0;
        hidden = 0;
        restarted = false;
        rolledBack = false;
    }

    @Override
    protected Outcome execute(Operation operation) {
        long now = clock.get(0);
        if (operation instanceof Vault.Tick tick) {
            clock.put(0, now + tick.slots());
            highest = Math.max(highest, now + tick.slots());
            return Outcome.OK;
        } else if (operation instanceof Vault.Deposit deposit) {
            if (locks.get(deposit.user().value()) != null) {
                return new Outcome("occupied");
            }
            checkState(!bugs.contains(Bug.THROWS) || locks.sum((user, lock) -> 1) < 3, "out of room");
            checkState(!bugs.contains(Bug.TRIPS_ON_SILENT_SLOT) || hidden == 0, "tripped");
            hidden += bugs.contains(Bug.SILENT_SLOT) && deposit.amount() > 990 ? 1 : 0;
            locks.put(deposit.user().value(), new long[] {
                bugs.contains(Bug.CAPS_AMOUNT) ? Math.min(900, deposit.amount()) : deposit.amount(), now
            });
            return Outcome.OK;
        }
        long user = ((Vault.Withdraw) operation).user().value();
        long[] lock = locks.get(user);
        if (lock == null) {
            return new Outcome("empty");
        }
        long age = (rolledBack && bugs.contains(Bug.ROLLBACK_KEEPS_TIME) ? highest : now)
                - lock[1]
                + (bugs.contains(Bug.EARLY) ? 1 : 0);
        if (age < delay && !(restarted && bugs.contains(Bug.RESTART_UNLOCKS))) {
            return new Outcome("locked");
        }
        locks.put(user, null);
        return Outcome.OK;
    }

    @Override
    protected Value query(Key key) {
        if (key.equals(SLOT)) {
            return Value.of(clock.get(0));
        }
        long[] lock = locks.get(key.id(0));
        return lock == null ? null : Value.of(lock[0]);
    }

    @Override
    protected void reload() {
        restarted = true;
    }

    @Override
    protected void afterRollback() {
        rolledBack = true;
    }

    @Override
    public Observation observe() {
        Observation all = new Observation().put(SLOT, query(SLOT)).put("hidden", hidden == 0 ? null : hidden);
        locks.forEach((user, lock) -> all.put(LOCK.key(user), query(LOCK.key(user))));
        return all;
    }
}
