package dev.chainstep.model.update.rules;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import io.vavr.collection.Seq;
import io.vavr.collection.Vector;

/** Everything that the model knows, hidden parts included. Actions read it to decide what to try. */
public record UpdateState(
        Clock clock, Stakes stakes, Proposals sips, Proposals impls, Activation activation, Agenda agenda) {
    static UpdateState genesis(UpdateConfig config) {
        return new UpdateState(
                new Clock(config, config.startSlot()),
                Stakes.genesis(config),
                Proposals.NONE,
                Proposals.NONE,
                Activation.GENESIS,
                Agenda.EMPTY);
    }

    public UpdateConfig config() {
        return clock.config();
    }

    public long now() {
        return clock.now();
    }

    public Proposals proposals(Role role) {
        return role == Role.SIP ? sips : impls;
    }

    /** The SIPs that take votes now. */
    public Seq<SipId> openSips() {
        return open(sips).map(SipId::new);
    }

    /** The implementations that take votes now. */
    public Seq<ImplId> openImpls() {
        return open(impls).map(ImplId::new);
    }

    /** Everyone who is listed in the role's distribution, and participant 0, so that there is always somebody. */
    public Seq<Participant> participants(Role role) {
        return Vector.ofAll(stakes.of(role).amounts().put(0, 0L)).map(entry -> new Participant(entry.id()));
    }

    /** Those who may vote on a SIP with some effect, and one who may have no stake. */
    public Seq<Participant> voters() {
        return participants(Role.SIP);
    }

    /** The first slot after now in which more than the slot number may change, or {@link Clock#NEVER}. */
    public long nextEvent() {
        return Math.min(agenda.nextSlot(), ActivationRules.nextEvent(activation, clock));
    }

    private Seq<Long> open(Proposals proposals) {
        return Vector.ofAll(proposals.polls())
                .filter(poll -> poll.value().isOpen(clock))
                .map(IdMap.Entry::id);
    }

    UpdateState at(long slot) {
        return new UpdateState(clock.at(slot), stakes, sips, impls, activation, agenda);
    }

    UpdateState with(Stakes changed) {
        return new UpdateState(clock, changed, sips, impls, activation, agenda);
    }

    UpdateState with(Role role, Proposals changed) {
        return role == Role.SIP
                ? new UpdateState(clock, stakes, changed, impls, activation, agenda)
                : new UpdateState(clock, stakes, sips, changed, activation, agenda);
    }

    UpdateState with(Activation changed) {
        return new UpdateState(clock, stakes, sips, impls, changed, agenda);
    }

    UpdateState with(Agenda changed) {
        return new UpdateState(clock, stakes, sips, impls, activation, changed);
    }

    UpdateState expecting(long slot, Agenda.Event event) {
        return with(agenda.with(slot, event));
    }

    UpdateState expectingOnceStable(Agenda.Event event) {
        return expecting(clock.stableFrom(now()), event);
    }

    UpdateState withImplStatus(long id, Status status) {
        return with(Role.IMPL, impls.withStatus(id, status));
    }
}
