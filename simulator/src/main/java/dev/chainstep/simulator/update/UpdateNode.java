package dev.chainstep.simulator.update;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.simulator.internal.node.Journal;
import dev.chainstep.simulator.internal.node.StoredNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The built-in update node. Each trace gets a new {@link Ledger}. */
final class UpdateNode extends StoredNode<UpdateConfig> {
    private final Set<Fault> faults;
    private @Nullable Ledger ledger;

    UpdateNode(Set<Fault> faults) {
        this.faults = faults;
    }

    @Override
    protected void genesis(UpdateConfig config, Journal journal) {
        ledger = new Ledger(new Host(config, faults, journal, this::touch));
    }

    @Override
    protected Outcome execute(Operation operation) {
        return ledger().execute(operation);
    }

    @Override
    protected @Nullable Value query(Key key) {
        return ledger().query(key);
    }

    @Override
    protected void reload() {
        ledger().reload();
    }

    @Override
    protected void afterRollback() {
        ledger().afterRollback();
    }

    @Override
    public Observation observe() {
        return ledger().observe();
    }

    private Ledger ledger() {
        return requireNonNull(ledger, "the node has not been started");
    }
}
