package example;

import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.RevealSip;
import dev.chainstep.model.update.UpdateOperation.SubmitSip;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.model.update.VotingPeriod;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.invariant.Fold;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.update.UpdateSystem;
import org.junit.jupiter.api.Test;

class NewPropertiesTest {
    static final Requirement VERSIONS_RISE = Requirement.named("versions-rise", "The version never falls.")
            .onTransition(
                    "version",
                    (change, check) ->
                            check.that(change.to().asLong() > change.from().asLong(), () -> "It fell: " + change));

    static final Requirement COMMITS_WAIT = Requirement.named("commits-wait", "A commit is stable after one window.")
            .onTransition("sipCommit/*/*", (change, check) -> {
                if (Value.of("submitted").equals(change.from())) {
                    long window = change.step().config(UpdateConfig.class).stabilityWindow();
                    check.that(change.ended().mayHaveLasted(window), () -> "It was early or late: " + change);
                }
            });

    static final Fold<Integer> COMMITS =
            Fold.from(0, (count, step) -> step.operation() instanceof SubmitSip && step.accepted() ? count + 1 : count);

    static final Requirement COMMITS_STAY = Requirement.named("commits-stay", "Every accepted commit can be seen.")
            .onAction(
                    SubmitSip.class,
                    (submit, step, check) -> check.that(
                            step.after(UpdateKeys.SIP_COMMIT).size() == step.after(COMMITS), () -> "One is missing."));

    static final Label LATE_VOTE = Label.onAction(
            "late-vote", VoteSip.class, (vote, step) -> step.outcome().name().equals("voting-ended"));

    static final Scenario<UpdateState> ANYONE_MAY_PROPOSE = Scenario.<UpdateState>named(
                    "anyone-may-propose", "Someone without stake can reveal a SIP.", flow -> {
                        SipId sip = new SipId(flow.state().sips().commits().nextId());
                        Participant author = new Participant(flow.draw().between(100, 200));
                        flow.perform(new SubmitSip(sip, author));
                        flow.perform(new Tick(flow.state().config().stabilityWindow()));
                        Outcome outcome = flow.perform(new RevealSip(sip, author, VotingPeriod.of(1)));
                        flow.expect(outcome.isOk(), () -> "The revelation was refused: " + outcome);
                    })
            .afterAnyPrefix();

    @Test
    void ourOwnPropertiesHoldAndAreExercised() {
        UpdateSystem.SUITE
                .withRequirements(VERSIONS_RISE, COMMITS_WAIT, COMMITS_STAY)
                .withLabels(LATE_VOTE)
                .withScenario(ANYONE_MAY_PROPOSE)
                .demanding("versions-rise", "commits-wait", "commits-stay", "late-vote", "anyone-may-propose")
                .check();
    }
}
