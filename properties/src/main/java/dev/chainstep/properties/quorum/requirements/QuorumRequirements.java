package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.quorum.QuorumKeys;
import dev.chainstep.properties.invariant.Requirement;
import java.util.List;

/** The invariants of the quorum system. */
public final class QuorumRequirements {
    private static final Requirement Q1 = new MembershipRules(Tense.PRESENT)
            .addTo(
                    Standing.named(
                            "Q1",
                            "A quorum lists an operator exactly when the operator lists the quorum, once, and counts its list."))
            .whereChanged(MembershipRules::countIsLength, QuorumKeys.OPERATORS, QuorumKeys.OPERATOR_COUNT)
            .requirement();

    private static final Requirement Q2 = new StakeRules(Tense.PRESENT)
            .addTo(Standing.named(
                    "Q2", "A total stake is the sum of the members' stakes, and a non-member has no stake."))
            .requirement();

    private static final Requirement Q3 = AggregateKeyRules.addPresentTo(
                    Standing.named("Q3", "An apk is the sum of the members' public keys."))
            .requirement();

    private QuorumRequirements() {}

    /** Q1 to Q18, in order. */
    public static List<Requirement> all() {
        return List.of(
                Q1,
                Q2,
                Q3,
                IdentityRules.Q4,
                IdentityRules.Q5,
                LimitRules.Q6,
                q7(),
                ScopeRules.Q8,
                IdentityRules.Q9,
                RegistrationRules.Q10,
                RegistrationRules.Q11,
                DepartureRules.Q12,
                ShareRules.Q13,
                UpdateRules.Q14,
                UpdateRules.Q15,
                ScopeRules.Q16,
                LimitRules.Q17,
                HistoryRules.Q18);
    }

    private static Requirement q7() {
        Standing past = Standing.named("Q7", "Q1, Q2 and Q3 also hold among the past keys.");
        past = new MembershipRules(Tense.PAST).addTo(past);
        past = new StakeRules(Tense.PAST).addTo(past);
        return AggregateKeyRules.addPastTo(past).requirement();
    }
}
