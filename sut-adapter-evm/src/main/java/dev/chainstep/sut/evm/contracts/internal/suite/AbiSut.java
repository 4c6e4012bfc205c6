package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.evm.contracts.internal.chain.Client;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Effect;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Seen;
import dev.chainstep.sut.evm.contracts.internal.chain.Stop;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Views;
import dev.chainstep.sut.evm.contracts.internal.chain.Wording;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Contracts whose operations are their own functions. What a step showed is in its keys, so that files hold it. */
final class AbiSut implements ClientSut<Deployment> {
    static final Key EVENTS = Key.of("events");
    static final Key ERROR = Key.of("error");

    // These two name lines of the source, which differ between releases, and are not compared.
    static final Key PLACE = Key.of("place");
    static final Key BROKEN = Key.of("broken");

    private final Project project;
    private final boolean isReference;
    private final Client client;
    private final @Nullable Views views;
    private @Nullable Seen seen;
    private @Nullable Stop stop;

    AbiSut(Project project, Scope scope, Tally tally) {
        this.project = project;
        isReference = project != scope.project();
        client = new Client(project, tally);
        views = scope.reference() == null ? null : new Views(client.testbed(), scope);
    }

    @Override
    public void start(Deployment config) {
        seen = null;
        stop = null;
        try {
            client.start(config);
        } catch (DeclinedException e) {
            throw config.arguments().isEmpty()
                            && !project.main().abi().constructor().isPayable()
                    ? new NoVerdictException(String.valueOf(e.getMessage()), e)
                    : e;
        }
    }

    @Override
    public Reply perform(Operation operation) {
        seen = null;
        stop = null;
        if (!(operation instanceof Invocation given)) {
            return client.pass(operation) ? Reply.ok() : Reply.rejected("end-of-time");
        }
        Invocation call = project.counterpartOf(given);
        if (call == null) {
            return Reply.rejected("no-such-function");
        }
        try {
            Effect effect = client.send(call);
            stop = effect.stop();
            seen = Seen.of(call, effect, client.testbed().wording());
            return new Reply(seen.outcome(), null, null, seen.result());
        } catch (Roster.Absent e) {
            return Reply.rejected("no-such-contract");
        }
    }

    @Override
    public Observation observe() {
        Observation shown = new Observation();
        if (seen != null) {
            shown.put(EVENTS, seen.events().isEmpty() ? null : Value.from(seen.events()));
            shown.put(ERROR, seen.error() == null ? null : Value.of(seen.error()));
        }
        views().forEach((key, view) -> shown.put(key, view.valueOn(client.testbed())));
        if (!isReference && stop != null) {
            shown.put(PLACE, Value.of(stop.where()));
        }
        if (!isReference && !client.violations().isEmpty()) {
            Wording wording = client.testbed().wording();
            shown.put(
                    BROKEN,
                    Value.from(client.violations().stream()
                            .map(each -> new Breach(each.property(), each.statement(), each.message(wording)))
                            .toList()));
        }
        return shown;
    }

    @Override
    public Support support() {
        return isReference ? Support.DEFAULT.observing("events", "error", "view/**") : Support.DEFAULT;
    }

    @Override
    public Client client() {
        return client;
    }

    @Override
    public Map<Key, Views.Reading> views() {
        return views == null ? Map.of() : views.readings();
    }
}
