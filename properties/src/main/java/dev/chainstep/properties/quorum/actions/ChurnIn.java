package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.Operation;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.rules.Quorum;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Draw;
import io.vavr.control.Option;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Churns a newcomer into full quorums, and into some with room in the same call. A newcomer that is too small first
 * gets the shares that put it on a kick threshold, or one beside it.
 */
final class ChurnIn extends QuorumAction {
    @Override
    Operation generate(QuorumState state, Draw draw, Choices choose) {
        OperatorId newcomer = choose.operator(id -> !contested(choose, id).isEmpty());
        List<QuorumId> contested = contested(choose, newcomer);
        Map<QuorumId, OperatorId> targets = new HashMap<>();
        List<QuorumId> outOfReach = new ArrayList<>();
        for (QuorumId id : contested) {
            OperatorId target = target(choose, id);
            Quorum quorum = state.quorum(id);
            // One short of a threshold is worth a try too.
            if (quorum.weighing()
                                    .weightOf(newcomer)
                                    .add(BigInteger.ONE)
                                    .compareTo(Calls.weightToDisplace(quorum, target))
                            >= 0
                    || draw.oneIn(10)) {
                targets.put(id, target);
            } else {
                outOfReach.add(id);
            }
        }
        if (!contested.isEmpty() && (targets.isEmpty() || draw.oneIn(outOfReach.isEmpty() ? 6 : 3))) {
            return prepare(choose, newcomer, draw.oneOf(outOfReach.isEmpty() ? contested : outOfReach));
        }
        boolean alsoOpen = targets.isEmpty() || draw.oneIn(2);
        List<QuorumId> candidates = choose.quorumsWhere(
                id -> targets.containsKey(id) || (alsoOpen && JoinQuorums.admits(state, newcomer, id)));
        List<QuorumId> quorums =
                choose.listing(draw.oneIn(2) && !candidates.isEmpty() ? candidates : choose.someOf(candidates));
        int spoiled = choose.slips() || draw.oneIn(6) ? draw.below(quorums.size() + 1) : -1;
        List<Kick> kicks = new ArrayList<>();
        for (QuorumId id : quorums) {
            OperatorId target = targets.get(id);
            // Where there is room the entry is ignored, whatever it says.
            kicks.add(
                    kicks.size() == spoiled || (target == null && draw.oneIn(2))
                            ? wrongKick(choose, newcomer, id, target)
                            : new Kick(id, target));
        }
        return new RegisterWithChurn(
                newcomer,
                quorums,
                choose.sized(kicks, () -> new Kick(choose.quorum(), null)),
                choose.key(newcomer),
                choose.proof(),
                choose.signature(),
                choose.signature(),
                salt(choose));
    }

    private static List<QuorumId> contested(Choices choose, OperatorId newcomer) {
        return choose.quorumsWhere(id -> {
            Quorum quorum = choose.state.quorum(id);
            return !quorum.hasRoom() && quorum.size() > 0 && !choose.state.isMember(newcomer, id);
        });
    }

    private static OperatorId target(Choices choose, QuorumId id) {
        OperatorId planned = choose.focus.target;
        if (planned != null && id.equals(choose.focus.quorum) && choose.state.isMember(planned, id)) {
            return planned;
        }
        return choose.draw.oneOf(choose.state.quorum(id).roster().members());
    }

    private static Operation prepare(Choices choose, OperatorId newcomer, QuorumId id) {
        Quorum quorum = choose.state.quorum(id);
        OperatorId target = choose.draw.oneOf(quorum.roster().members());
        choose.focus.quorum = id;
        choose.focus.target = target;
        BigInteger enough = Calls.weightToDisplace(quorum, target);
        return Calls.reweigh(choose, newcomer, id, choose.draw.oneIn(4) ? enough.shiftLeft(1) : choose.near(enough));
    }

    private static Kick wrongKick(Choices choose, OperatorId newcomer, QuorumId id, @Nullable OperatorId target) {
        return switch (choose.draw.below(6)) {
            case 0 -> new Kick(id, null);
            case 1 -> new Kick(choose.draw.oneIn(3) ? choose.quorum() : id, newcomer);
            case 2 -> new Kick(new QuorumId(choose.draw.below(choose.state.quorumCount() + 1)), target);
            case 3 -> new Kick(id, choose.anyOperator());
            default ->
                new Kick(
                        id,
                        choose.operator(other ->
                                choose.state.operator(other).isRegistered() && !choose.state.isMember(other, id)));
        };
    }

    /** Few different ones, so that they come round again, after accepted and rejected calls alike. */
    private static Option<Long> salt(Choices choose) {
        if (!choose.draw.oneIn(3)) {
            return Option.none();
        }
        long fresh = choose.state.usedSalts().size();
        return Option.some(choose.slips() || choose.draw.oneIn(8) ? choose.draw.between(0, fresh) : fresh);
    }
}
