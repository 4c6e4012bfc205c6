package dev.chainstep.sut.evm.contracts;

import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import java.util.List;

/**
 * Turns a model's operations into calls of the {@link Deployed} contracts that it was made with.
 *
 * @param <C> the model's config
 */
public interface ContractAdapter<C> {
    /** The constructor's arguments for a trace. */
    default List<?> arguments(C config) {
        return List.of();
    }

    /** Prepares a trace on contracts that have just been deployed, as by {@link Deployed#watch}. */
    default void begin(C config) {}

    Reply perform(Operation operation);
}
