package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.Version;
import dev.chainstep.properties.invariant.Fold;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import io.vavr.collection.List;
import org.jspecify.annotations.Nullable;

/**
 * The protocols that the SUT shows on their way to activation. Where the rules allow one, there are lists, so that a
 * requirement can see a second.
 *
 * @param queue by version
 * @param front those that are being endorsed or scheduled
 * @param endorsements the slot of each endorser's first accepted endorsement in the present candidacy
 * @param candidacyBegan the step that began the latest candidacy
 * @param changedAt the position of the latest step that moved a protocol or approved an implementation
 * @param admissions those of that step
 */
record Lineup(
        IdMap<List<Contender>> queue,
        List<Contender> front,
        IdMap<Long> endorsements,
        Step candidacyBegan,
        int changedAt,
        Admissions admissions) {
    private static final Fold<Lineup> FOLD = new Fold<>(
            genesis -> new Lineup(IdMap.empty(), List.empty(), IdMap.empty(), genesis, 0, Admissions.NONE),
            Lineup::next);

    static Lineup before(Step step) {
        return step.before(FOLD);
    }

    static Lineup after(Step step) {
        return step.after(FOLD);
    }

    static Admissions admittedIn(Step step) {
        Lineup lineup = after(step);
        return lineup.changedAt == step.position() ? lineup.admissions : Admissions.NONE;
    }

    /** The protocol that a transition puts in the lineup, if it puts one there. */
    static @Nullable Contender entering(Transition transition) {
        Status status = Shown.to(transition);
        return (status == Status.QUEUED || status == Status.BEING_ENDORSED || status == Status.SCHEDULED)
                        && Revelation.kindOf(transition) instanceof Kind.Protocol terms
                ? new Contender(transition.key(), terms, status)
                : null;
    }

    @Nullable
    Contender candidate() {
        return inFront(Status.BEING_ENDORSED);
    }

    @Nullable
    Contender scheduled() {
        return inFront(Status.SCHEDULED);
    }

    @Nullable
    Contender head() {
        return queue.isEmpty() ? null : queue.valueAt(0).head();
    }

    boolean hasCandidate(Version version) {
        Contender candidate = candidate();
        return candidate != null && candidate.version() == version.value();
    }

    private @Nullable Contender inFront(Status status) {
        return front.isEmpty() || front.head().status() != status ? null : front.head();
    }

    private Lineup next(Step step) {
        if (step.operation() instanceof Endorse endorse
                && step.accepted()
                && !endorsements.contains(endorse.endorser())) {
            IdMap<Long> more = endorsements.put(endorse.endorser(), step.timeAfter());
            return new Lineup(queue, front, more, candidacyBegan, changedAt, admissions);
        } else if (step.timeAfter() == step.timeBefore()) {
            return this;
        }
        Lineup next = this;
        var changes = step.transitions(UpdateKeys.IMPL);
        for (int i = 0; i < changes.size(); i++) {
            Transition transition = changes.get(i);
            Kind kind = Shown.verdict(Shown.to(transition)) == Status.APPROVED ? Revelation.kindOf(transition) : null;
            next = kind == null ? next : next.moved(transition, kind);
        }
        Contender candidate = next.candidate();
        if (next == this || candidate == null) {
            return next;
        }
        // A long tick can hide a candidate's return to the queue, but not the lower version that sent it there.
        boolean anew = !candidate.equals(candidate()) || next.admissions.lowestAdmitted() < candidate.version();
        return anew ? new Lineup(next.queue, next.front, IdMap.empty(), step, next.changedAt, next.admissions) : next;
    }

    private static List<Contender> without(Key key, List<Contender> contenders) {
        if (contenders.isEmpty()) {
            return contenders;
        }
        List<Contender> rest = without(key, contenders.tail());
        return contenders.head().key().equals(key) ? rest : rest.prepend(contenders.head());
    }

    private Lineup moved(Transition transition, Kind kind) {
        int position = transition.step().position();
        Admissions admitted = changedAt == position ? admissions : Admissions.NONE;
        admitted = Shown.newVerdict(transition) == null ? admitted : admitted.with(transition, kind);
        if (!(kind instanceof Kind.Protocol protocol)) {
            return new Lineup(queue, front, endorsements, candidacyBegan, position, admitted);
        }
        long version = protocol.version().value();

        List<Contender> queued = without(transition.key(), queue.getOrElse(version, List.empty()));
        List<Contender> ahead = without(transition.key(), front);
        Contender entering = entering(transition);
        if (entering != null && entering.status() == Status.QUEUED) {
            queued = queued.prepend(entering);
        } else if (entering != null) {
            ahead = ahead.prepend(entering);
        }
        return new Lineup(
                queued.isEmpty() ? queue.remove(version) : queue.put(version, queued),
                ahead,
                endorsements,
                candidacyBegan,
                position,
                admitted);
    }
}
