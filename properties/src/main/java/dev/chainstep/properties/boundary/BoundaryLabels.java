package dev.chainstep.properties.boundary;

import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Transition;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The situations that a run should reach. */
final class BoundaryLabels {
    private static final Value ENACTED = Value.of("enacted");
    private static final Value DROPPED = Value.of("dropped");

    private BoundaryLabels() {}

    static Label[] all() {
        return new Label[] {
            Label.onTransition(
                    "three-epochs",
                    BoundaryKeys.EPOCH.pattern(),
                    change -> change.to() != null
                            && change.to().asLong()
                                    == change.step()
                                                    .config(BoundaryConfig.class)
                                                    .epoch()
                                            + 3),
            Label.onTransition(
                    "protocol-changed",
                    BoundaryKeys.PARAMS.pattern(),
                    change -> change.from() != null
                            && change.to() != null
                            && !change.from()
                                    .field("protocol")
                                    .equals(change.to().field("protocol"))),
            Label.onTransition("member-rewarded", BoundaryKeys.PENDING_MEMBER, change -> change.to() != null),
            poolRow(
                    "pledge-unmet",
                    (row, pool) -> row.field("ownerStake")
                                    .asBigInteger()
                                    .compareTo(pool.field("pledge").asBigInteger())
                            < 0),
            poolRow(
                    "operator-not-owner",
                    (row, pool) -> isPositive(row, "reward")
                            && !pool.field("owners").asList().contains(pool.field("operator"))),
            poolRow(
                    "several-owners",
                    (row, pool) -> isPositive(row, "reward")
                            && pool.field("owners").asList().size() > 1),
            poolRow(
                    "reward-below-cost",
                    (row, pool) -> isPositive(row, "reward")
                            && row.field("reward")
                                            .asBigInteger()
                                            .compareTo(pool.field("cost").asBigInteger())
                                    <= 0),
            ended("reward-paid", "paid"),
            ended("reward-unspendable", "unspendable"),
            ended("mir-paid", "mirs"),
            Label.onTransition("mir-cancelled", BoundaryKeys.MIR_TREASURY, BoundaryLabels::isCancelled),
            ended("deposit-refunded", "refunded"),
            ended("deposit-unclaimed", "unclaimed"),
            ended("treasury-withdrawn", "withdrawn"),
            Label.onTransition("pool-retired", BoundaryKeys.POOL_PARAMS, change -> change.to() == null),
            Label.onTransition("proposal-enacted", BoundaryKeys.LOG_PROPOSAL, change -> ENACTED.equals(change.to())),
            Label.onTransition("proposal-dropped", BoundaryKeys.LOG_PROPOSAL, change -> DROPPED.equals(change.to())),
            Label.onTransition(
                    "drep-expired",
                    BoundaryKeys.DREP,
                    change ->
                            change.to() != null && change.to().field("expired").asBoolean()),
            worked("unit-with-crash", unit -> !unit.crashes().isEmpty()),
            worked("unit-with-several-crashes", unit -> unit.crashes().size() > 1),
            worked(
                    "restart-with-shard-count",
                    unit -> unit.crashes().stream()
                            .anyMatch(crash -> crash.shards().isDefined())),
        };
    }

    /** Looks at a pool's archive row, and at the terms that it was rewarded under. */
    private static Label poolRow(String name, BiPredicate<Value, Value> reached) {
        return Label.onTransition(name, BoundaryKeys.LOG_POOL, change -> {
            Value pool =
                    change.step().after(BoundaryKeys.POOL_GO.key(change.key().id(1)));
            return change.to() != null && pool != null && reached.test(change.to(), pool);
        });
    }

    private static Label ended(String name, String total) {
        return Label.onTransition(
                name, BoundaryKeys.END.pattern(), change -> change.to() != null && isPositive(change.to(), total));
    }

    private static Label worked(String name, Predicate<UnitRun> reached) {
        return Label.onAction(
                name, UnitRun.class, (unit, step) -> !step.transitions().isEmpty() && reached.test(unit));
    }

    private static boolean isCancelled(Transition mir) {
        Value end = mir.step().after(BoundaryKeys.END);
        return end != null
                && !isPositive(end, "mirs")
                && mir.step().after(BoundaryKeys.REGISTERED.key(mir.key().id(0))) != null;
    }

    private static boolean isPositive(Value object, String field) {
        return object.field(field).asBigInteger().signum() > 0;
    }
}
