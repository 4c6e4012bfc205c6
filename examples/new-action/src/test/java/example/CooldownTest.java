package example;

import dev.chainstep.model.AmendedModel;
import dev.chainstep.model.Answer;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.View;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.update.UpdateSystem;
import dev.chainstep.sut.Reply;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A real node differs a little from the reference: this one makes authors wait between their SIPs. */
class CooldownTest {
    static final long COOLDOWN = 3;

    static final AmendedModel<UpdateConfig, UpdateState, IdMap<Long>> MODEL = AmendedModel.derive(
                    "update-with-cooldown", UpdateSystem.SUITE.model(), config -> IdMap.<Long>empty())
            .withRule(SubmitSip.class, (state, submit, original) -> {
                long now = state.base().now();
                if (now < state.extra().getOrElse(submit.author().value(), 0L)) {
                    return Answer.rejected("cooling-down");
                }
                IdMap<Long> freeAt = state.extra().put(submit.author(), now + COOLDOWN);
                return original.get().whenOk(next -> next.withExtra(freeAt));
            })
            .withKeys(View.each(freeAt -> freeAt, View.key("freeAt/*", slot -> slot)));

    @Test
    void aNodeWithACooldownFollowsTheAmendedModel() {
        UpdateSystem.SUITE
                .amend(MODEL)
                .withoutProperty("U3")
                .withoutProperty("C4")
                .withoutProperty("lower-rival-first")
                .withoutProperty("cancellation-makes-way")
                .withSut(CooldownNode::new)
                .check(RunOptions.defaults().withTraces(300));
    }

    static final class CooldownNode extends OurNode {
        private final Map<Long, Long> freeAt = new HashMap<>();

        @Override
        public void start(UpdateConfig config) throws Exception {
            freeAt.clear();
            super.start(config);
        }

        @Override
        public Reply perform(Operation operation) throws Exception {
            if (!(operation instanceof SubmitSip submit)) {
                return super.perform(operation);
            }
            long now = observe().toMap().get(UpdateKeys.SLOT).asLong();
            if (now < freeAt.getOrDefault(submit.author().value(), 0L)) {
                return Reply.rejected("cooling-down");
            }
            Outcome outcome = super.perform(submit).outcome();
            if (outcome.isOk()) {
                freeAt.put(submit.author().value(), now + COOLDOWN);
            }
            return Reply.of(outcome);
        }

        @Override
        public Observation observe() throws Exception {
            Observation state = super.observe();
            freeAt.forEach((author, slot) -> state.put("freeAt/" + author, slot));
            return state;
        }
    }
}
