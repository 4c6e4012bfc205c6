package dev.chainstep.model.update.rules;

import dev.chainstep.model.Answer;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Rejections;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;

/** What becomes of an implementation once it is approved. */
final class ActivationRules {
    private ActivationRules() {}

    static Answer<UpdateState> endorse(UpdateState state, Endorse endorse) {
        Candidate candidate = state.activation().candidate();
        if (candidate == null
                || candidate.protocol().version() != endorse.version().value()) {
            return Answer.rejected(Rejections.NOT_A_CANDIDATE);
        }
        return Answer.ok(
                state.with(state.activation().withCandidate(candidate.endorsedBy(endorse.endorser(), state.now()))));
    }

    /** The first slot after now in which one of these rules applies, approvals aside. */
    static long nextEvent(Activation activation, Clock clock) {
        if (activation.scheduled() != null) {
            return clock.nextEpoch();
        } else if (activation.candidate() != null) {
            long tally = clock.endorsementTally();
            return tally > clock.now() ? tally : tally + clock.config().slotsPerEpoch();
        }
        return activation.promotable() != null ? clock.now() + 1 : Clock.NEVER;
    }

    static UpdateState activate(UpdateState state) {
        Activation activation = state.activation();
        Protocol scheduled = activation.scheduled();
        if (scheduled == null || !state.clock().startsEpoch()) {
            return state;
        }
        UpdateState next = state.with(new Activation(scheduled, activation.queue(), null, null))
                .withImplStatus(scheduled.id(), Status.ACTIVATED);
        if (!activation.current().equals(Protocol.GENESIS)) {
            next = next.withImplStatus(activation.current().id(), Status.UNSUPPORTED);
        }
        for (Protocol queued : activation.queue().values()) {
            next = queued.isStranded(scheduled) ? withdraw(next, queued, Status.UNSUPPORTED) : next;
        }
        return next;
    }

    static UpdateState tallyEndorsements(UpdateState state) {
        Activation activation = state.activation();
        Candidate candidate = activation.candidate();
        Clock clock = state.clock();
        if (candidate == null || clock.now() != clock.endorsementTally()) {
            return state;
        }
        Distribution stake = state.stakes().endorser();
        Protocol protocol = candidate.protocol();
        if (candidate.stakeEndorsedBefore(clock.cutoff(), stake) >= candidate.stakeNeeded(clock, stake)) {
            return state.with(new Activation(activation.current(), activation.queue(), null, protocol))
                    .withImplStatus(protocol.id(), Status.SCHEDULED);
        }
        return candidate.facesFinalTally(clock) ? withdraw(state, protocol, Status.ACTIVATION_EXPIRED) : state;
    }

    static UpdateState promote(UpdateState state) {
        Protocol head = state.activation().promotable();
        if (head == null) {
            return state;
        }
        long safetyLagEnd = state.clock().nextEpoch() + state.config().slotsPerEpoch();
        return state.with(state.activation()
                        .without(head)
                        .withCandidate(new Candidate(head, safetyLagEnd, IdMap.empty())))
                .withImplStatus(head.id(), Status.BEING_ENDORSED);
    }

    static UpdateState admit(UpdateState state, RevealImpl approved) {
        if (!(approved.kind() instanceof Kind.Protocol kind)) {
            return state.withImplStatus(approved.impl().value(), Status.APPLIED);
        }
        Protocol protocol = Protocol.of(approved.impl(), kind);
        Activation activation = state.activation();
        Protocol scheduled = activation.scheduled();
        if (protocol.isStranded(activation.current())
                || (scheduled != null && scheduled.version() > protocol.supersedesVersion())) {
            return state.withImplStatus(protocol.id(), Status.UNSUPPORTED);
        }
        Protocol sameVersion = activation.waiting(protocol.version());
        UpdateState next = sameVersion == null ? state : withdraw(state, sameVersion, Status.CANCELED);
        Candidate candidate = activation.candidate();
        if (candidate != null && candidate.protocol().version() > protocol.version()) {
            next = enqueue(next.with(next.activation().withCandidate(null)), candidate.protocol());
        }
        return promote(enqueue(next, protocol));
    }

    static UpdateState cancel(UpdateState state, ImplId id) {
        Status status = state.impls().statuses().get(id);
        if ((status == Status.QUEUED || status == Status.BEING_ENDORSED)
                && state.impls().approved().get(id) instanceof RevealImpl impl
                && impl.kind() instanceof Kind.Protocol kind) {
            return withdraw(state, Protocol.of(id, kind), Status.CANCELED);
        }
        return state;
    }

    private static UpdateState enqueue(UpdateState state, Protocol protocol) {
        return state.with(state.activation().enqueued(protocol)).withImplStatus(protocol.id(), Status.QUEUED);
    }

    private static UpdateState withdraw(UpdateState state, Protocol protocol, Status why) {
        return state.with(state.activation().without(protocol)).withImplStatus(protocol.id(), why);
    }
}
