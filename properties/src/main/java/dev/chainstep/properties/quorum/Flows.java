package dev.chainstep.properties.quorum;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.model.quorum.rules.QuorumState;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Scenario;
import dev.chainstep.properties.quorum.SetUp.Fill;
import dev.chainstep.properties.quorum.SetUp.MinimumStake;
import dev.chainstep.properties.quorum.actions.Numbers;
import java.util.List;
import java.util.function.BiConsumer;

/** The 11 flows of EigenLayer's integration suite, under their original names. Q8 to Q15 judge each of their steps. */
final class Flows {
    private static final SetUp NOT_FULL = SetUp.any().numbers(Numbers.ORIGINAL).fill(Fill.EMPTY, Fill.SOME);
    private static final SetUp WITH_MINIMUM = NOT_FULL.minimumStake(MinimumStake.SOME);
    private static final SetUp FULL = NOT_FULL.fill(Fill.FULL);

    static final ImmutableList<Scenario<QuorumState>> ALL = ImmutableList.of(
            flow(
                    "registerAll_deregisterAll",
                    NOT_FULL,
                    "An operator can join all quorums and leave them.",
                    (user, flow) -> user.registerAll().deregisterAll()),
            flow(
                    "registerSome_deregisterSome_deregisterRemaining",
                    NOT_FULL,
                    "An operator can leave its quorums in two calls.",
                    (user, flow) -> user.register(some(user.otherQuorums(), flow))
                            .deregister(some(user.quorums(), flow))
                            .deregisterAll()),
            flow(
                    "registerSome_deregisterSome_reregisterSome",
                    NOT_FULL,
                    "An operator can leave some quorums and join some again.",
                    (user, flow) -> user.register(some(user.otherQuorums(), flow))
                            .deregister(some(user.quorums(), flow))
                            .register(some(user.otherQuorums(), flow))),
            flow(
                    "registerAll_increaseCoreBalance_update_deregisterAll",
                    WITH_MINIMUM,
                    "An operator can raise its stakes and then leave.",
                    (user, flow) -> user.registerAll()
                            .depositEverywhere()
                            .updateStakes()
                            .deregisterAll()),
            flow(
                    "registerAll_increaseCoreBalance_deregisterAll",
                    WITH_MINIMUM,
                    "An operator can leave with stakes below its weights.",
                    (user, flow) -> user.registerAll().depositEverywhere().deregisterAll()),
            flow(
                    "registerAll_decreaseCoreBalance_update",
                    WITH_MINIMUM,
                    "An update removes an operator that has withdrawn everything.",
                    (user, flow) -> user.registerAll().withdrawEverything().updateStakes()),
            flow(
                    "registerAll_decreaseCoreBalance_deregisterAll",
                    WITH_MINIMUM,
                    "An operator can leave after it has withdrawn everything.",
                    (user, flow) -> user.registerAll().withdrawEverything().deregisterAll()),
            flow(
                    "registerAll_update_deregisterAll",
                    WITH_MINIMUM,
                    "An operator can leave after an update that had nothing to do.",
                    (user, flow) -> user.registerAll().updateStakes().deregisterAll()),
            flow(
                    "churnAll_deregisterAll_reregisterAll",
                    FULL,
                    "A newcomer that churned in and left can return without churn.",
                    Flows::churnLeaveAndReturn),
            flow(
                    "churnAll_deregisterAll_oldReregisterAll",
                    FULL,
                    "The displaced can return when the newcomer leaves, and be displaced again.",
                    Flows::displacedReturn),
            flow(
                    "churnSome_deregisterSome_reregisterSome",
                    FULL,
                    "One call can churn into full quorums and join others that have room.",
                    Flows::churnIntoSome));

    private Flows() {}

    private static void churnLeaveAndReturn(User user, Flow<QuorumState> flow) {
        user.churnAll();
        user.deregisterAll().registerAll();
    }

    private static void displacedReturn(User user, Flow<QuorumState> flow) {
        List<Kick> displaced = user.churnAll();
        user.deregisterAll();
        displaced.forEach(kick -> new User(flow, requireNonNull(kick.operator())).register(List.of(kick.quorum())));
        user.churnAll();
    }

    private static void churnIntoSome(User user, Flow<QuorumState> flow) {
        List<QuorumId> staysFull = some(user.otherQuorums(), flow);
        for (QuorumId quorum : user.otherQuorums()) {
            if (!staysFull.contains(quorum)) {
                new User(
                                flow,
                                flow.draw()
                                        .oneOf(flow.state()
                                                .quorum(quorum)
                                                .roster()
                                                .members()))
                        .deregister(List.of(quorum));
            }
        }
        churnLeaveAndReturn(user, flow);
    }

    /** At least one. */
    private static List<QuorumId> some(List<QuorumId> quorums, Flow<QuorumState> flow) {
        flow.assume(!quorums.isEmpty());
        List<QuorumId> some = flow.draw().someOf(quorums, 50);
        return some.isEmpty() ? List.of(flow.draw().oneOf(quorums)) : some;
    }

    private static Scenario<QuorumState> flow(
            String name, SetUp setUp, String statement, BiConsumer<User, Flow<QuorumState>> script) {
        Scenario<QuorumState> scenario =
                Scenario.named(name, statement, flow -> script.accept(User.newcomer(flow), flow));
        return setUp.pinIn(scenario, Scenario::withSetting);
    }
}
