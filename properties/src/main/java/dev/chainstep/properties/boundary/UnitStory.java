package dev.chainstep.properties.boundary;

import com.google.common.base.Ascii;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.Limits;
import dev.chainstep.model.boundary.PlannedCrash;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.properties.invariant.Step;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shard counts and crashes that one unit was given, in words. A client cannot see which crashes were reached. */
final class UnitStory {
    private final UnitRun unit;
    private final long firstCount;

    UnitStory(UnitRun unit, Step step) {
        this.unit = unit;
        firstCount =
                unit.shards().getOrElse((long) step.config(BoundaryConfig.class).shards());
    }

    String told() {
        StringBuilder text = new StringBuilder(Ascii.toUpperCase(Operation.nameOf(unit.getClass())) + " of epoch "
                + unit.epoch() + " ran with " + shards(firstCount));
        for (PlannedCrash crash : unit.crashes()) {
            text.append(crash == unit.crashes().get(0) ? ", set to crash after " : "; then after ")
                    .append(point(crash));
            crash.shards().forEach(count -> text.append(" and restart with ").append(shards(count)));
        }
        return text.append(unit.crashes().isEmpty() ? " and no crash." : ".").toString();
    }

    /** Such as "shard 3 of 4, or 12 of 16", for each count that was configured. */
    String shardsOf(int keyByte) {
        return Stream.concat(
                        Stream.of(firstCount),
                        unit.crashes().stream().flatMap(crash -> crash.shards().toJavaStream()))
                .distinct()
                .map(count -> keyByte * count / Limits.MAX_SHARDS + " of " + count)
                .collect(Collectors.joining(", or ", "shard ", ""));
    }

    private static String point(PlannedCrash crash) {
        return crash.after()
                .map(phase ->
                        phase + crash.shard().map(shard -> " of shard " + shard).getOrElse(""))
                .getOrElse(() -> "commit " + crash.commit().get());
    }

    private static String shards(long count) {
        return count + (count == 1 ? " shard" : " shards");
    }
}
