package dev.chainstep.properties.update;

import com.google.auto.service.AutoService;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.rules.UpdateModel;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.update.requirements.UpdateLabels;
import dev.chainstep.properties.update.requirements.UpdateNarrator;
import dev.chainstep.properties.update.requirements.UpdateRequirements;
import dev.chainstep.simulator.update.UpdateNodes;

/** Decentralized software updates, for {@code UpdateSystem.SUITE.check()} and for the command line. */
@AutoService(SystemProvider.class)
public final class UpdateSystem implements SystemProvider {
    public static final Suite<UpdateConfig, UpdateState> SUITE = create();

    @Override
    public String name() {
        return UpdateModel.NAME;
    }

    @Override
    public Suite<UpdateConfig, UpdateState> suite() {
        return SUITE;
    }

    /** A suite like {@link #SUITE}, under the name that the other systems give it. */
    public static Suite<UpdateConfig, UpdateState> create() {
        Suite<UpdateConfig, UpdateState> suite = Suite.of(new UpdateModel(), UpdateConfigs::draw)
                .withBuiltinNode(new UpdateNodes())
                .withAction(40, new CommitNext(Role.SIP))
                .withAction(40, new CommitNext(Role.IMPL))
                .withAction(60, new RevealNextSip())
                .withAction(60, new RevealNextImpl())
                .withAction(100, new Campaign(Role.SIP))
                .withAction(100, new Campaign(Role.IMPL))
                .withAction(100, new Campaign(Role.ENDORSER))
                .withAction(80, new TickToNextEvent())
                .withAction(4, new TickOneSlot())
                .withAction(4, new TickNearBoundary())
                .withAction(1, new TickFar())
                .withAction(4, new CommitAnything())
                .withAction(5, new RevealAnything())
                .withAction(10, new VoteOnAnything())
                .withAction(5, new EndorseAnything())
                .withAction(3, new MoveStake())
                .withRequirements(UpdateRequirements.ofOneRun())
                .withSecondRuns(UpdateRequirements.ofTwoRuns().toArray(SecondRun[]::new))
                .withScenario(UpdateScenarios.C4)
                .withScenario(UpdateScenarios.LOWER_RIVAL_FIRST)
                .withScenario(UpdateScenarios.CANCELLATION_MAKES_WAY)
                .withLabels(UpdateLabels.all().toArray(Label[]::new))
                .withShortcuts(new UpdateShortcuts())
                .withNarrator(new UpdateNarrator());
        return PrototypeDefects.ALL.foldLeft(suite, Suite::withDefect);
    }
}
