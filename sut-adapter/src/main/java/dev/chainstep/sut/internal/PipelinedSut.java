package dev.chainstep.sut.internal;

import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;

/**
 * A SUT that can be sent operations before it has answered earlier ones. The runner does so only while the model
 * needs nothing from the replies. {@link #start} discards the replies that were never received.
 */
public interface PipelinedSut<C> extends Sut<C> {
    /** How many operations may be unanswered at once. */
    int window();

    void send(Operation operation) throws Exception;

    /** The reply to the oldest unanswered operation. It must carry changes or a state. */
    Reply receive() throws Exception;

    /** Says that {@link #observe} is likely to be called once the replies that are due have been received. */
    default void expectObserve() {}

    @Override
    default Reply perform(Operation operation) throws Exception {
        send(operation);
        return receive();
    }
}
