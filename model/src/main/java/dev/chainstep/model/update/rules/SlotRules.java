package dev.chainstep.model.update.rules;

import static java.util.Objects.requireNonNull;

import dev.chainstep.model.Answer;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The passing of time. */
final class SlotRules {
    private SlotRules() {}

    /** Skips the slots in which nothing happens, so that its cost does not depend on its length. */
    static Answer<UpdateState> tick(UpdateState state, long slots) {
        if (slots > UpdateConfig.LAST_SLOT - state.now()) {
            return Answer.malformed("a tick of " + slots + " slots from slot " + state.now() + " passes slot 2^62");
        }
        long end = state.now() + slots;
        UpdateState next = state;
        for (long event = next.nextEvent(); event <= end; event = next.nextEvent()) {
            next = slot(next.at(event));
        }
        return Answer.ok(next.now() == end ? next : next.at(end));
    }

    /** The steps of one slot, in their order. */
    private static UpdateState slot(UpdateState before) {
        UpdateState state = tallyVotesAndSettle(before);
        List<RevealImpl> approved = approvedByDescendingId(before, state);
        state = ActivationRules.activate(state);
        state = ActivationRules.tallyEndorsements(state);
        state = ActivationRules.promote(state);
        for (int i = 0; i < approved.size(); i++) {
            state = ActivationRules.admit(state, approved.get(i));
        }
        for (int i = 0; i < approved.size(); i++) {
            state = applyCancellation(state, approved.get(i));
        }
        return state;
    }

    private static UpdateState tallyVotesAndSettle(UpdateState state) {
        Agenda agenda = state.agenda();
        if (agenda.nextSlot() != state.now()) {
            return state;
        }
        UpdateState next = state.with(agenda.withoutNextSlot());
        for (var due = agenda.at(state.now()); !due.isEmpty(); due = due.tail()) {
            next = ProposalRules.happen(next, due.head());
        }
        return next;
    }

    private static List<RevealImpl> approvedByDescendingId(UpdateState before, UpdateState after) {
        if (before.impls().approved() == after.impls().approved()) {
            return List.of();
        }
        List<RevealImpl> approved = new ArrayList<>();
        before.impls()
                .approved()
                .diff(after.impls().approved(), (id, none, added) -> approved.add((RevealImpl) requireNonNull(added)));
        Collections.reverse(approved);
        return approved;
    }

    private static UpdateState applyCancellation(UpdateState state, RevealImpl approved) {
        UpdateState next = state;
        if (approved.kind() instanceof Kind.Cancellation cancellation) {
            for (ImplId id : cancellation.cancels()) {
                next = ActivationRules.cancel(next, id);
            }
        }
        return next;
    }
}
