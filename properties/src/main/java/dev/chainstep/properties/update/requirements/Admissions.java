package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Key;
import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Status;
import dev.chainstep.properties.invariant.Transition;

/**
 * The implementations that the SUT showed as approved in one step.
 *
 * @param protocols how many there were of each version
 * @param cancelledBy for each id that a cancellation named, that cancellation
 * @param lowestAdmitted the lowest version among the protocols that were not turned away as unsupported
 */
record Admissions(IdMap<Integer> protocols, IdMap<Key> cancelledBy, long lowestAdmitted) {
    static final Admissions NONE = new Admissions(IdMap.empty(), IdMap.empty(), Long.MAX_VALUE);

    Admissions with(Transition approval, Kind kind) {
        if (kind instanceof Kind.Protocol protocol) {
            long version = protocol.version().value();
            return new Admissions(
                    protocols.put(version, protocols.getOrElse(version, 0) + 1),
                    cancelledBy,
                    Shown.to(approval) == Status.UNSUPPORTED ? lowestAdmitted : Math.min(lowestAdmitted, version));
        } else if (kind instanceof Kind.Cancellation cancellation) {
            IdMap<Key> named = cancelledBy;
            for (ImplId id : cancellation.cancels()) {
                named = named.put(id, approval.key());
            }
            return new Admissions(protocols, named, lowestAdmitted);
        }
        return this;
    }

    /** Whether they include another protocol of the version of the one that made this transition. */
    boolean hasRivalOf(Transition transition, Kind.Protocol protocol) {
        int itself = Shown.newVerdict(transition) == null ? 0 : 1;
        return protocols.getOrElse(protocol.version().value(), 0) > itself;
    }
}
