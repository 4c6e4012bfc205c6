package dev.chainstep.sut.evm.contracts;

import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.evm.contracts.Deployed.ContractAdapter;
import dev.chainstep.sut.evm.contracts.internal.chain.Client;
import dev.chainstep.sut.evm.contracts.internal.chain.Views;
import dev.chainstep.sut.evm.contracts.internal.chain.Violation;
import dev.chainstep.sut.evm.contracts.internal.suite.ClientSut;
import java.util.Map;
import java.util.function.Function;

/** Contracts under a model. Their own asserts and invariants are checked too. */
final class AdaptedSut<C> implements ClientSut<C> {
    private final Deployed deployed;
    private final ContractAdapter<C> adapter;

    AdaptedSut(Deployed deployed, Function<Deployed, ContractAdapter<C>> adapter) {
        this.deployed = deployed;
        this.adapter = adapter.apply(deployed);
    }

    @Override
    public void start(C config) {
        deployed.start(adapter.arguments(config));
        adapter.begin(config);
    }

    @Override
    public Reply perform(Operation operation) {
        Reply reply = adapter.perform(operation);
        demandNoViolation();
        return reply;
    }

    @Override
    public Observation observe() {
        demandNoViolation();
        Observation shown = new Observation();
        views().forEach((key, view) -> {
            Value value = view.valueOn(client().testbed());
            shown.put(key, view.effect().ok() ? value : null);
        });
        return shown;
    }

    private void demandNoViolation() {
        if (!client().violations().isEmpty()) {
            Violation first = client().violations().get(0);
            throw new SutFailure(
                    SutFailure.Kind.ERROR,
                    first.property() + " broken. "
                            + first.message(client().testbed().wording()));
        }
    }

    @Override
    public String logTail() {
        return client().transcript().toString();
    }

    @Override
    public Client client() {
        return deployed.client;
    }

    @Override
    public Map<Key, Views.Reading> views() {
        return deployed.watched;
    }
}
