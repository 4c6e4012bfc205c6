package dev.chainstep.properties.quorum;

import com.google.auto.service.AutoService;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.rules.QuorumModel;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.properties.quorum.actions.Numbers;
import dev.chainstep.properties.quorum.actions.QuorumActions;
import dev.chainstep.properties.quorum.requirements.QuorumRequirements;
import dev.chainstep.simulator.quorum.QuorumNodes;

/** The quorum system: operator registration in EigenLayer's middleware. */
@AutoService(SystemProvider.class)
public final class QuorumSuite implements SystemProvider {
    /** With every Action, invariant and flow, against the built-in node. */
    public static Suite<QuorumConfig, QuorumState> create() {
        Suite<QuorumConfig, QuorumState> suite = QuorumActions.addTo(Suite.of(new QuorumModel(), Opening::config))
                .withSettings(
                        SetUp.USERS.setting(),
                        SetUp.QUORUMS.setting(),
                        SetUp.STRATEGIES.setting(),
                        SetUp.MINIMUM_STAKE.setting(),
                        SetUp.FILL.setting(),
                        Numbers.CHOICE.setting())
                .withOpening(Opening::perform)
                .withRequirements(QuorumRequirements.all())
                .withLabels(QuorumLabels.all())
                .withShortcuts(new QuorumShortcuts())
                .withNarrator(new QuorumNarrator())
                .withBuiltinNode(new QuorumNodes());
        for (Scenario<QuorumState> flow : Flows.ALL) {
            suite = suite.withScenario(flow);
        }
        return suite;
    }

    public static Suite<QuorumConfig, QuorumState> create(SetUp setUp) {
        return setUp.pinIn(create(), Suite::set);
    }

    @Override
    public String name() {
        return QuorumModel.NAME;
    }

    @Override
    public Suite<?, ?> suite() {
        return create();
    }
}
