package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.evm.contracts.internal.chain.Client;
import dev.chainstep.sut.evm.contracts.internal.chain.Views;
import java.util.Map;

/** A SUT that does all its work through a client of the embedded EVM. */
public interface ClientSut<C> extends Sut<C> {
    @Override
    void start(C config);

    @Override
    Reply perform(Operation operation);

    @Override
    Observation observe();

    Client client();

    /** The calls that the keys of its observation come from. */
    Map<Key, Views.Reading> views();
}
