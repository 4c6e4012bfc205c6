package dev.chainstep.properties.quorum.requirements;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.OperatorStatus;
import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.properties.invariant.Branch.Memo;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Transition;
import java.util.Set;

/** Q4, Q5 and Q9: an operator's status, key and id. */
final class IdentityRules {
    /** Every key that has held an id on any branch. Whether it still does is looked up. */
    private static final Memo<SetMultimap<Value, Key>> HOLDERS = new Memo<>(LinkedHashMultimap::create);

    static final Requirement Q4 = Standing.named(
                    "Q4",
                    "An operator is registered exactly while it has a quorum and is in the AVS, and has a key exactly once it has registered.")
            .whereChanged(
                    IdentityRules::statusFits,
                    QuorumKeys.STATUS,
                    QuorumKeys.QUORUMS,
                    QuorumKeys.IN_AVS,
                    QuorumKeys.ID,
                    QuorumKeys.PUBKEY)
            .requirement();

    static final Requirement Q5 = Standing.named(
                    "Q5", "An operator's id is the hash of its public key, and no two operators share one.")
            .whereChanged(IdentityRules::idIsHash, QuorumKeys.ID, QuorumKeys.PUBKEY)
            .whereChanged(IdentityRules::idIsUnique, QuorumKeys.ID)
            .requirement();

    static final Requirement Q9 = Requirement.named(
                    "Q9", "An id and a public key never change or vanish, and no status returns to never-registered.")
            .onTransition(QuorumKeys.ID, IdentityRules::isFirstValue)
            .onTransition(QuorumKeys.PUBKEY, IdentityRules::isFirstValue)
            .onTransition(
                    QuorumKeys.STATUS,
                    (status, check) -> check.that(
                            !OperatorStatus.NEVER_REGISTERED.value().equals(status.to()), () -> status + "."));

    private IdentityRules() {}

    private static void statusFits(Transition transition, Check check) {
        long operator = transition.key().id(0);
        Snapshot after = Snapshot.after(transition.step());
        Value status = after.required(QuorumKeys.STATUS.key(operator));
        Value quorums = after.required(QuorumKeys.QUORUMS.key(operator));
        boolean hasKey = after.get(QuorumKeys.PUBKEY.key(operator)) != null;
        boolean hasId = after.get(QuorumKeys.ID.key(operator)) != null;
        boolean inAvs = Value.of(true).equals(after.get(QuorumKeys.IN_AVS.key(operator)));
        boolean isMember = !quorums.asList().isEmpty();
        OperatorStatus fitting = isMember
                ? OperatorStatus.REGISTERED
                : hasKey ? OperatorStatus.DEREGISTERED : OperatorStatus.NEVER_REGISTERED;
        check.that(
                status.equals(fitting.value()) && inAvs == isMember && hasId == hasKey && (hasKey || !isMember),
                () -> "Operator " + operator + " is " + status + " with quorums " + quorums + ", "
                        + (inAvs ? "in" : "not in") + " the AVS, " + (hasKey ? "a" : "no") + " public key and "
                        + (hasId ? "an" : "no") + " id.");
    }

    private static void idIsHash(Transition transition, Check check) {
        long operator = transition.key().id(0);
        Value id = transition.step().after(QuorumKeys.ID.key(operator));
        Value key = transition.step().after(QuorumKeys.PUBKEY.key(operator));
        if (id != null && key != null) {
            Value hash = CurvePoint.of(key).hash();
            check.that(
                    id.equals(hash),
                    () -> "Operator " + operator + " has the id " + id + ", but its key hashes to " + hash + ".");
        }
    }

    private static void idIsUnique(Transition transition, Check check) {
        Value id = transition.to();
        if (id != null) {
            Set<Key> holders = transition.step().branch().memo(HOLDERS).get(id);
            holders.add(transition.key());
            for (Key holder : holders) {
                check.that(
                        holder.equals(transition.key())
                                || !id.equals(transition.step().after(holder)),
                        () -> transition.key() + " is the same as " + holder + ".");
            }
        }
    }

    private static void isFirstValue(Transition transition, Check check) {
        check.that(transition.from() == null, () -> transition + ".");
    }
}
