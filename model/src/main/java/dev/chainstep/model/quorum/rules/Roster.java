package dev.chainstep.model.quorum.rules;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.quorum.CurvePoint;
import dev.chainstep.model.quorum.OperatorId;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A quorum's members in index order, and their stakes.
 *
 * @param stakes of everyone who has ever joined; 0 for those who have left
 */
public record Roster(List<OperatorId> members, IdMap<BigInteger> stakes, BigInteger total, CurvePoint apk) {
    static final Roster EMPTY = new Roster(List.of(), IdMap.empty(), BigInteger.ZERO, CurvePoint.INFINITY);

    public BigInteger stakeOf(OperatorId operator) {
        return stakes.getOrElse(operator.value(), BigInteger.ZERO);
    }

    Roster withStake(OperatorId operator, BigInteger stake) {
        BigInteger changed = total.subtract(stakeOf(operator)).add(stake);
        return new Roster(members, stakes.put(operator, stake), changed, apk);
    }

    Roster with(OperatorId operator, CurvePoint key) {
        List<OperatorId> longer = ImmutableList.<OperatorId>builderWithExpectedSize(members.size() + 1)
                .addAll(members)
                .add(operator)
                .build();
        return new Roster(longer, stakes, total, apk.plus(key));
    }

    Roster without(OperatorId operator, CurvePoint key) {
        List<OperatorId> shorter = lastMovedTo(members.indexOf(operator), members);
        return new Roster(shorter, stakes, total, apk.minus(key)).withStake(operator, BigInteger.ZERO);
    }

    /** How the contracts remove from a list: the last entry fills the gap. */
    static <T> List<T> lastMovedTo(int position, List<T> list) {
        List<T> moved = new ArrayList<>(list);
        moved.set(position, moved.get(moved.size() - 1));
        moved.remove(moved.size() - 1);
        return ImmutableList.copyOf(moved);
    }
}
