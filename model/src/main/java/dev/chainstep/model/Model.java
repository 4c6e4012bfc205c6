package dev.chainstep.model;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.internal.Records;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * The pure reference for a system. It is total: it answers every operation in every state, so that invalid operations
 * are tested like valid ones and every part of a trace is a trace.
 *
 * @param <C> the genesis parameters: a record, with components as in {@link Operation}
 * @param <S> the immutable state
 */
public interface Model<C extends Record, S> {
    /** The name under {@code system} in a trace, and on the command line. */
    String name();

    Class<C> configType();

    /** The operation records, or sealed interfaces that stand for all the records that they permit. */
    List<Class<? extends Operation>> operations();

    S initial(C config);

    Answer<S> apply(S state, Operation operation);

    View<S> view();

    /** The reasons for rejection, so that a summary can name those that a run never reached. */
    default List<Outcome> reasons() {
        return List.of();
    }

    /** The slot or block at genesis. Accepted {@link ClockOperation}s move it. */
    default long startTime(C config) {
        return 0;
    }

    /** How many slots a fork may take back. Without a window, a fork may be of any depth. */
    default OptionalLong stabilityWindow(C config) {
        return OptionalLong.empty();
    }

    /** The model whose operations stand inside this one's, as transactions do in blocks. */
    default Model<C, ?> carried() {
        return this;
    }

    /** All the operation records, by their names in a trace. */
    default ImmutableMap<String, Class<? extends Operation>> operationsByName() {
        Map<String, Class<? extends Operation>> named = new LinkedHashMap<>();
        Deque<Class<?>> pending = new ArrayDeque<>(operations());
        while (!pending.isEmpty()) {
            Class<? extends Operation> type = pending.remove().asSubclass(Operation.class);
            if (!Records.casesOf(type).isEmpty()) {
                pending.addAll(Records.directCasesOf(type));
            } else {
                Class<?> other = named.put(Operation.nameOf(type), type);
                checkState(other == null || other == type, "%s and %s have one name", other, type);
            }
        }
        return ImmutableMap.copyOf(named);
    }
}
