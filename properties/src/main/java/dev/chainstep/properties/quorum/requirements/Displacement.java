package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import java.util.ArrayList;
import java.util.List;

/** A quorum that was full when a newcomer asked to churn in, and the operator that it named there. */
public record Displacement(int quorum, int target) {
    /** Those of a call, by what the SUT showed before it. Entries that name nobody, or no quorum, are left out. */
    public static List<Displacement> allOf(RegisterWithChurn churn, Snapshot before) {
        List<Displacement> all = new ArrayList<>();
        long quorumCount = before.quorumCount();
        for (int i = 0; i < Math.min(churn.quorums().size(), churn.kick().size()); i++) {
            long quorum = churn.quorums().get(i).value();
            OperatorId target = churn.kick().get(i).operator();
            if (target != null && quorum < quorumCount && before.isFull(quorum)) {
                all.add(new Displacement((int) quorum, (int) target.value()));
            }
        }
        return all;
    }
}
