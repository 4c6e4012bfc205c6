package dev.chainstep.sut;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a system that a SUT implements. What it leaves out goes unchecked, and every summary says so.
 *
 * @param ownActions the names of the system's actions that it takes; null for all
 * @param observes the keys that it reports; null for all
 * @param follows how it follows blocks; null if it takes the system's operations one by one
 */
public record Support(
        @Nullable ImmutableSet<String> ownActions,
        boolean rollback,
        boolean restart,
        @Nullable ImmutableList<KeyPattern> observes,
        @Nullable Following follows) {
    /** All of the system's own actions and keys, and no chain action. */
    public static final Support DEFAULT = new Support(null, false, false, null, null);

    public static final Support EVERYTHING = DEFAULT.withRollback().withRestart();

    private static final String ROLLBACK = Operation.nameOf(ChainOperation.Rollback.class);
    private static final String RESTART = Operation.nameOf(ChainOperation.Restart.class);

    private static final Set<String> OF_BLOCKS =
            BlockOperation.TYPES.stream().map(Operation::nameOf).collect(ImmutableSet.toImmutableSet());

    /** A follower gets no {@code rollback}. It takes every kind of transaction, unless it names some. */
    public Support {
        if (follows != null) {
            rollback = false;
            ownActions = ownActions == null || OF_BLOCKS.containsAll(ownActions)
                    ? null
                    : Sets.difference(ownActions, OF_BLOCKS).immutableCopy();
        }
    }

    /** It gets {@link BlockOperation}s, with the system's own operations inside them. */
    public Support following(Following how) {
        return new Support(ownActions, rollback, restart, observes, how);
    }

    public Support withRollback() {
        return new Support(ownActions, true, restart, observes, follows);
    }

    public Support withRestart() {
        return new Support(ownActions, rollback, true, observes, follows);
    }

    /** Takes exactly these actions, among which {@code rollback} and {@code restart} may be. */
    public Support taking(String... actions) {
        Set<String> named = ImmutableSet.copyOf(actions);
        return new Support(
                Sets.difference(named, Set.of(ROLLBACK, RESTART)).immutableCopy(),
                named.contains(ROLLBACK),
                named.contains(RESTART),
                observes,
                follows);
    }

    /** Reports only the keys that match these patterns. */
    public Support observing(String... patterns) {
        return new Support(
                ownActions,
                rollback,
                restart,
                Stream.of(patterns).map(KeyPattern::of).collect(ImmutableList.toImmutableList()),
                follows);
    }

    public boolean takes(Operation operation) {
        return (ownActions == null && !ChainOperation.is(operation)) || takes(Operation.nameOf(operation));
    }

    public boolean takes(String action) {
        return action.equals(ROLLBACK)
                ? rollback
                : action.equals(RESTART)
                        ? restart
                        : ownActions == null
                                || ownActions.contains(action)
                                || (follows != null && OF_BLOCKS.contains(action));
    }

    public boolean reports(Key key) {
        return observes == null || observes.stream().anyMatch(pattern -> pattern.matches(key));
    }

    public boolean reportsAll(KeyPattern keys) {
        return observes == null || observes.stream().anyMatch(pattern -> pattern.covers(keys));
    }
}
