package dev.chainstep.simulator.quorum;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.simulator.internal.node.Journal;
import dev.chainstep.simulator.internal.node.StoredNode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A chain that runs the quorum contracts. */
final class QuorumNode extends StoredNode<QuorumConfig> {
    private final Set<Fault> faults;
    private @Nullable Deployment contracts;

    QuorumNode(Set<Fault> faults) {
        this.faults = faults;
    }

    @Override
    protected void genesis(QuorumConfig config, Journal journal) {
        contracts = Deployment.on(new Chain(journal, this::touch, faults), config);
    }

    @Override
    protected Outcome execute(Operation operation) {
        try {
            contracts().send((QuorumOperation) operation);
            return Outcome.OK;
        } catch (Revert revert) {
            return revert.reason();
        }
    }

    @Override
    protected @Nullable Value query(Key key) {
        return ViewFunctions.query(contracts(), key);
    }

    @Override
    public Observation observe() {
        return ViewFunctions.observe(contracts());
    }

    @Override
    protected void reload() {
        contracts().stakes().rebuildWeights();
    }

    private Deployment contracts() {
        return requireNonNull(contracts, "the node has not been started");
    }
}
