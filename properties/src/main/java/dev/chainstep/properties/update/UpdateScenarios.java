package dev.chainstep.properties.update;

import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Scenario;
import java.util.List;

/** Fixed flows that must succeed after any prefix. */
final class UpdateScenarios {
    static final Scenario<UpdateState> C4 = Scenario.<UpdateState>named(
                    "C4",
                    "After any trace, a calm phase gets a new protocol from commit to activation within an epoch, nine stability windows and two slots.",
                    UpdateScenarios::activatesANewProtocol)
            .afterAnyPrefix();

    static final Scenario<UpdateState> LOWER_RIVAL_FIRST = Scenario.<UpdateState>named(
                    "lower-rival-first",
                    "Of two approved rivals for the current protocol's place, the lower version activates, whichever was approved first.",
                    UpdateScenarios::activatesTheLowerRival)
            .afterAnyPrefix();

    static final Scenario<UpdateState> CANCELLATION_MAKES_WAY = Scenario.<UpdateState>named(
                    "cancellation-makes-way",
                    "When the candidate is cancelled, the next protocol in the queue takes its place unprompted, and activates.",
                    UpdateScenarios::activatesTheNextInLine)
            .afterAnyPrefix();

    private UpdateScenarios() {}

    private static void activatesANewProtocol(Flow<UpdateState> flow) {
        UpdateConfig config = flow.state().config();
        long start = flow.time();
        CalmPhase calm = CalmPhase.begin(flow);
        Kind.Protocol next = calm.successor(1);
        ImplId impl = calm.approve(calm.approveNewSip(), List.of(next)).get(0);
        calm.endorseAndAwaitEpoch(next.version());
        calm.expectCurrent(impl);
        long allowed = config.slotsPerEpoch() + 9 * config.stabilityWindow() + 2;
        flow.expect(
                flow.time() - start <= allowed,
                () -> "The activation took " + (flow.time() - start) + " slots, of " + allowed + " allowed.");
    }

    private static void activatesTheLowerRival(Flow<UpdateState> flow) {
        CalmPhase calm = CalmPhase.begin(flow);
        SipId sip = calm.approveNewSip();
        Kind.Protocol lower = calm.successor(1);
        Kind.Protocol higher = calm.successor(flow.draw().between(2, 4));
        ImplId winner;
        if (flow.draw().oneIn(2)) {
            calm.approve(sip, List.of(higher));
            winner = calm.approve(sip, List.of(lower)).get(0);
        } else {
            List<Kind.Protocol> together = flow.draw().shuffled(List.of(lower, higher));
            winner = calm.approve(sip, together).get(together.indexOf(lower));
        }
        calm.endorseAndAwaitEpoch(lower.version());
        calm.expectCurrent(winner);
    }

    /** Random traces seldom cancel a candidate that has a successor, and then stop at the slot of its promotion. */
    private static void activatesTheNextInLine(Flow<UpdateState> flow) {
        CalmPhase calm = CalmPhase.begin(flow);
        SipId sip = calm.approveNewSip();
        // Near the end of an epoch, the slot of a promotion decides the safety lag.
        calm.timeNextApproval(flow.draw().between(0, flow.state().clock().window() + 1));
        Kind.Protocol next = calm.successor(2);
        Kind cancelFirst = new Kind.Cancellation(List.of(new ImplId(Picks.newId(flow.state(), Role.IMPL))));
        ImplId heir =
                calm.approve(sip, List.of(calm.successor(1), next, cancelFirst)).get(1);
        calm.awaitEpoch();
        calm.endorseAndAwaitEpoch(next.version());
        calm.expectCurrent(heir);
    }
}
