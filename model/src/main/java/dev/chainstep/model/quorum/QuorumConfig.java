package dev.chainstep.model.quorum;

import static com.google.common.base.Preconditions.checkArgument;

/** How many operators and strategies there are. Each kind is numbered from 0. */
public record QuorumConfig(int operators, int strategies) {
    public static final int MAX_OPERATORS = 10_000;
    public static final int MAX_STRATEGIES = 1_000;

    public QuorumConfig {
        checkArgument(
                operators >= 0 && operators <= MAX_OPERATORS,
                "operators must be from 0 to %s, not %s",
                MAX_OPERATORS,
                operators);
        checkArgument(
                strategies >= 0 && strategies <= MAX_STRATEGIES,
                "strategies must be from 0 to %s, not %s",
                MAX_STRATEGIES,
                strategies);
    }
}
