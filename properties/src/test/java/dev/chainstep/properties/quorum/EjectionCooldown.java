package dev.chainstep.properties.quorum;

import dev.chainstep.model.Amended;
import dev.chainstep.model.AmendedModel;
import dev.chainstep.model.Answer;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.rules.QuorumModel;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Suite;

/** Amended rules: as in later versions of the contracts, an ejected operator must wait before it registers again. */
final class EjectionCooldown {
    static final long BLOCKS = 3;

    /** The extra state is the block of each operator's last ejection. */
    static final AmendedModel<QuorumConfig, QuorumState, IdMap<Long>> MODEL = AmendedModel.derive(
                    "quorum-cooldown", new QuorumModel(), config -> IdMap.<Long>empty())
            .withRule(
                    Eject.class,
                    (state, eject, original) -> original.get()
                            .whenOk(next -> next.withExtra(next.extra()
                                    .put(eject.operator(), next.base().block()))))
            .withRule(Registration.class, (state, registration, original) -> {
                Long ejectedAt = state.extra().get(registration.operator());
                boolean tooSoon = ejectedAt != null && state.base().block() <= ejectedAt + BLOCKS;
                return tooSoon ? Answer.rejected("cooldown") : original.get();
            });

    private EjectionCooldown() {}

    static Suite<QuorumConfig, Amended<QuorumState, IdMap<Long>>> suite() {
        return QuorumSuite.create().amend(MODEL);
    }
}
