package dev.chainstep.model.quorum.rules;

import java.math.BigInteger;

/** A quorum. {@code updatedAt} is 0 until its first sweep. */
public record Quorum(Limits limits, Weighing weighing, Roster roster, long updatedAt) {
    /** Who may enter, and whom they may displace. */
    public record Limits(
            long maxOperators, int kickBipsOfOperatorStake, int kickBipsOfTotalStake, BigInteger minimumStake) {}

    public int size() {
        return roster.members().size();
    }

    public boolean hasRoom() {
        return size() < limits.maxOperators();
    }

    boolean isOverfull() {
        return size() > limits.maxOperators();
    }

    public boolean isTooLow(BigInteger weight) {
        return weight.compareTo(limits.minimumStake()) < 0;
    }

    Quorum with(Limits changed) {
        return new Quorum(changed, weighing, roster, updatedAt);
    }

    Quorum with(Weighing changed) {
        return changed == weighing ? this : new Quorum(limits, changed, roster, updatedAt);
    }

    Quorum with(Roster changed) {
        return new Quorum(limits, weighing, changed, updatedAt);
    }

    Quorum sweptAt(long block) {
        return new Quorum(limits, weighing, roster, block);
    }
}
