package dev.chainstep.model.quorum.rules;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.View;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Deregister;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Privileged;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.Register;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.QuorumOperation.Unpause;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.Rejections;
import java.util.List;

/** Operator registration in stake-weighted quorums, as in EigenLayer's middleware. */
public final class QuorumModel implements Model<QuorumConfig, QuorumState> {
    public static final String NAME = "quorum";

    private static final long BLOCK_LIMIT = 1L << Protocol.SMALL_INTEGER_BITS;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Class<QuorumConfig> configType() {
        return QuorumConfig.class;
    }

    @Override
    public List<Class<? extends Operation>> operations() {
        return List.of(QuorumOperation.class);
    }

    @Override
    public QuorumState initial(QuorumConfig config) {
        return QuorumState.genesis(config);
    }

    @Override
    public Answer<QuorumState> apply(QuorumState state, Operation operation) {
        if (!(operation instanceof QuorumOperation own)) {
            return Answer.malformed(operation + " is no action of the quorum system");
        }
        String violation = ConfigBounds.violation(state.config(), own);
        if (violation != null) {
            return Answer.malformed(violation);
        } else if (own instanceof Tick tick) {
            return state.block() + tick.blocks() < BLOCK_LIMIT
                    ? Answer.ok(state.after(tick.blocks()))
                    : Answer.malformed("the block must stay below 2^53");
        } else if (own instanceof LookBack lookBack) {
            return Answer.ok(state.lookingAt(lookBack.block()));
        } else if (own instanceof ShareChange change) {
            return Shares.change(state, change);
        }
        return call(state, own).answer();
    }

    private static Attempt call(QuorumState state, QuorumOperation operation) {
        if (operation instanceof Privileged privileged && !privileged.authorized()) {
            return Attempt.rejected(state, Rejections.NOT_AUTHORIZED);
        } else if (operation instanceof Register register) {
            return Registrations.register(state, register);
        } else if (operation instanceof RegisterWithChurn churn) {
            return Registrations.registerWithChurn(state, churn);
        } else if (operation instanceof Deregister leave) {
            return Attempt.gate(state, Protocol.PAUSE_DEREGISTRATION)
                    .then(current -> Memberships.leave(current, leave.operator(), leave.quorums()));
        } else if (operation instanceof Eject eject) {
            return Memberships.leave(state, eject.operator(), eject.quorums());
        } else if (operation instanceof UpdateOperators update) {
            return Updates.updateOperators(state, update);
        } else if (operation instanceof UpdateOperatorsForQuorum update) {
            return Updates.updateOperatorsForQuorum(state, update);
        } else if (operation instanceof CreateQuorum create) {
            return Governance.createQuorum(state, create);
        } else if (operation instanceof Reconfiguration change) {
            return Governance.reconfigure(state, change);
        } else if (operation instanceof Pause pause) {
            return Governance.pause(state, pause.flags());
        }
        return Governance.unpause(state, ((Unpause) operation).flags());
    }

    @Override
    public View<QuorumState> view() {
        return QuorumView.WHOLE;
    }

    @Override
    public List<Outcome> reasons() {
        return Rejections.ALL;
    }

    @Override
    public long startTime(QuorumConfig config) {
        return Protocol.FIRST_BLOCK;
    }
}
