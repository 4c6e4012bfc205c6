package example;

import dev.chainstep.model.Ref;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.properties.invariant.Requirement;
import example.Multisig.*;
import net.jqwik.api.Example;

public class MultisigTest implements SystemProvider {
    static final Requirement TIMELOCK = Requirement.named("timelock", "Execution waits for the delay.")
            .onAction(
                    Execute.class,
                    (call, step, check) -> step.transitions().forEach(change -> {
                        long waited = step.timeAfter() - change.ended().latestStart();
                        check.that(
                                waited >= step.config(Config.class).delay(),
                                () -> "It was queued for " + waited + " blocks.");
                    }));

    @Override
    public Suite<Config, Multisig> suite() {
        return Suite.of(Multisig.MODEL, draw -> new Config(draw.between(1, 3), draw.between(0, 6)))
                .withAction(
                        "propose",
                        (state, draw) -> new Propose(new Ref(state.proposals().nextId())))
                .withAction("approve", (state, draw) -> new Approve(recent(state, draw), draw.below(3)))
                .withAction("execute", (state, draw) -> new Execute(recent(state, draw)))
                .withAction("mine", (state, draw) -> new Mine(draw.between(1, 3)))
                .withRequirements(TIMELOCK)
                .withSut(WalletSut::new);
    }

    /** One of the latest proposals, or one that does not exist yet. */
    static Ref recent(Multisig state, Draw draw) {
        return new Ref(Math.max(0, state.proposals().nextId() - draw.below(4)));
    }

    @Example
    void theWalletFollowsTheModel() {
        suite().check();
    }
}
