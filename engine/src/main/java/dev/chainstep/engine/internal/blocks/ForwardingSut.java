package dev.chainstep.engine.internal.blocks;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.util.List;

/** A SUT that stands before another. */
abstract class ForwardingSut<C> implements Sut<C> {
    final Sut<C> inner;

    ForwardingSut(Sut<C> inner) {
        this.inner = inner;
    }

    @Override
    public void start(C config) throws Exception {
        inner.start(config);
    }

    @Override
    public Reply perform(Operation operation) throws Exception {
        return inner.perform(operation);
    }

    @Override
    public Observation observe() throws Exception {
        return inner.observe();
    }

    @Override
    public Support support() {
        return inner.support();
    }

    @Override
    public String logTail() {
        return inner.logTail();
    }

    @Override
    public List<String> notes() {
        return inner.notes();
    }

    @Override
    public void close() {
        inner.close();
    }
}
