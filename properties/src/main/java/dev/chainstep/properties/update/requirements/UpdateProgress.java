package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.Id;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.properties.invariant.Fold;
import dev.chainstep.properties.invariant.Projection;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far one update has come, from its SIP's commit to its activation.
 *
 * @param status that of the key which the phase is about; of several commits, the stable one
 */
public record UpdateProgress(Phase phase, Status status) {
    public enum Phase {
        SIP_COMMIT,
        SIP,
        IMPL_COMMIT,
        IMPL
    }

    private record Commits(@Nullable Status sip, @Nullable Status impl) {}

    /**
     * Follows a SIP, and once it is approved an implementation of it. The value is null until the SIP is committed. An
     * implementation that is revealed for another SIP is not followed.
     */
    public static Projection<UpdateProgress> of(SipId sip, ImplId impl) {
        Fold<Commits> commits = Fold.from(
                new Commits(null, null),
                (known, step) -> new Commits(
                        furthest(known.sip, step.transitions(UpdateKeys.SIP_COMMIT), sip),
                        furthest(known.impl, step.transitions(UpdateKeys.IMPL_COMMIT), impl)));
        return Projection.of(step -> after(step, sip, impl, step.after(commits)));
    }

    private static @Nullable Status furthest(@Nullable Status known, List<Transition> changes, Id id) {
        Status status = known;
        for (Transition change : changes) {
            if (change.key().id(0) == id.value() && status != Status.STABLY_SUBMITTED) {
                status = Shown.to(change);
            }
        }
        return status;
    }

    private static @Nullable UpdateProgress after(Step step, SipId sip, ImplId impl, Commits commits) {
        Status idea = Shown.after(step, UpdateKeys.SIP.key(sip));
        if (idea == null) {
            return commits.sip == null ? null : new UpdateProgress(Phase.SIP_COMMIT, commits.sip);
        } else if (Shown.verdict(idea) != Status.APPROVED || commits.impl == null) {
            return new UpdateProgress(Phase.SIP, idea);
        }
        Transition latest = step.latestTransition(UpdateKeys.IMPL.key(impl));
        Status status = latest == null ? null : Shown.to(latest);
        if (status == null) {
            return new UpdateProgress(Phase.IMPL_COMMIT, commits.impl);
        }
        Revelation revelation = Revelation.of(latest);
        boolean ofThisSip = revelation != null
                && revelation.operation() instanceof RevealImpl reveal
                && reveal.sip().equals(sip);
        return ofThisSip ? new UpdateProgress(Phase.IMPL, status) : new UpdateProgress(Phase.SIP, idea);
    }
}
