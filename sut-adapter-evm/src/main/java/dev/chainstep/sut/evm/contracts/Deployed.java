package dev.chainstep.sut.evm.contracts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Key;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.chain.AbiSchemas;
import dev.chainstep.sut.evm.contracts.internal.chain.Client;
import dev.chainstep.sut.evm.contracts.internal.chain.Effect;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Mine;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Views;
import dev.chainstep.sut.evm.contracts.internal.chain.Wait;
import dev.chainstep.sut.evm.contracts.internal.chain.Wording;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The contracts of one trace, for a {@link ContractAdapter}.
 *
 * <p>A function is named {@code Token.transfer}, or {@code Token#2.transfer} on the second such contract; overloads are
 * told apart by the number of arguments, or else by their signature. An argument is anything that {@link Value#from}
 * takes, and a struct is a record or a map. An address is hex, a contract's name, or one of the senders {@code alice},
 * {@code bob}, {@code deployer} and {@code mallory}, which an enum's constant may stand for. A mistake in any of these
 * ends the run with no verdict.
 */
public final class Deployed {
    private static final Pattern FUNCTION = Pattern.compile("([^#.]+)(?:#([1-9]\\d{0,8}))?\\.(.+)");

    final Client client;
    final Map<Key, Views.Reading> watched = new LinkedHashMap<>();

    private final Project project;

    Deployed(Project project, Tally tally) {
        this.project = project;
        client = new Client(project, tally);
    }

    void start(List<?> arguments) {
        watched.clear();
        Member constructor = project.main().abi().constructor();
        client.start(project.deployment(doing("the constructor", () -> read(constructor, arguments)), BigInteger.ZERO));
    }

    /**
     * Sends a transaction. The reason for a revert is the name of its error in kebab case, or that of its panic, such as
     * {@code overflow}. One with a message or with no data is {@code rejected}, which agrees with any reason.
     */
    @CanIgnoreReturnValue
    public Reply send(Object from, String function, Object... arguments) {
        return pay(from, BigInteger.ZERO, function, arguments);
    }

    /** Like {@link #send}, with so many wei. */
    @CanIgnoreReturnValue
    public Reply pay(Object from, BigInteger wei, String function, Object... arguments) {
        return doing(function, () -> {
            Invocation call = call(function, arguments).by(party(from)).paying(wei);
            Effect effect = client.send(call);
            Wording wording = client.testbed().wording();
            if (!effect.ok()) {
                return Reply.of(wording.hasName(effect) ? wording.outcome(effect) : Outcome.REJECTED);
            }
            return new Reply(Outcome.OK, null, null, wording.result(call, effect));
        });
    }

    /** What a function returns now: one result as itself, several as an object. It changes nothing. */
    public Value read(String function, Object... arguments) {
        Views.Reading reading = new Views.Reading(doing(function, () -> call(function, arguments)));
        Value value = doing(function, () -> reading.valueOn(client.testbed()));
        if (!reading.effect().ok()) {
            throw new IllegalStateException(
                    function + " " + client.testbed().wording().failure(reading.effect()));
        }
        return value;
    }

    /** Makes a view's result a key of the observation for the rest of the trace. It is absent while the view reverts. */
    public void watch(String key, String function, Object... arguments) {
        Views.Reading reading = new Views.Reading(doing(function, () -> call(function, arguments)));
        Value unused = doing(function, () -> reading.valueOn(client.testbed()));
        watched.put(Key.of(key), reading);
    }

    /** The data of a call, to pass as {@code bytes}. */
    public Bytes encode(String function, Object... arguments) {
        return doing(
                function,
                () -> Bytes.of(call(function, arguments).data(client.testbed().roster())));
    }

    public static Bytes keccak(String text) {
        return Bytes.of(Keccak.of(text.getBytes(UTF_8)).toBytes());
    }

    /** The next block comes so many seconds later. */
    @CanIgnoreReturnValue
    public Reply waitSeconds(long seconds) {
        return pass(new Wait(seconds));
    }

    /** So many blocks pass, each 12 seconds after the last. */
    @CanIgnoreReturnValue
    public Reply mine(long blocks) {
        return pass(new Mine(blocks));
    }

    private Reply pass(Operation tick) {
        if (!client.pass(tick)) {
            throw new NoVerdictException(
                    "the chain's time ends in the year 2106, at 2^32 seconds, and " + tick + " would pass that");
        }
        return Reply.ok();
    }

    public long timestamp() {
        return client.testbed().timestamp();
    }

    public long block() {
        return client.testbed().block();
    }

    private Invocation call(String function, Object... arguments) {
        Matcher parts = FUNCTION.matcher(function);
        String name = parts.matches() ? parts.group(1) + "." + parts.group(3) : function;
        Endpoint exact = project.byName().get(name);
        List<Endpoint> fitting = exact != null
                ? List.of(exact)
                : project.endpoints().stream()
                        .filter(each -> each.name().startsWith(name + "(")
                                && each.member().inputs().fields().size() == arguments.length)
                        .toList();
        if (fitting.size() != 1) {
            throw new IllegalArgumentException(
                    fitting.isEmpty()
                            ? Names.unknown("function", name, project.byName().keySet())
                            : "it is overloaded; name one of " + fitting);
        }
        Invocation call = fitting.get(0).call(Senders.ALICE, read(fitting.get(0).member(), Arrays.asList(arguments)));
        return parts.group(2) == null ? call : call.on(Integer.parseInt(parts.group(2)));
    }

    private static List<Object> read(Member function, List<?> arguments) {
        if (arguments.size() != function.inputs().fields().size()) {
            throw new IllegalArgumentException(function + " does not take " + arguments.size() + " arguments");
        }
        List<Object> values = new ArrayList<>();
        for (Object argument : arguments) {
            values.add(AbiSchemas.read(function.inputs().part(values.size()), Value.from(argument)));
        }
        return values;
    }

    private static Party party(Object address) {
        return (Party) AbiSchemas.read(new AbiType.Account(false), Value.from(address));
    }

    private static <T> T doing(String what, Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException | Roster.Absent e) {
            throw new NoVerdictException("the adapter cannot call " + what + ": " + e.getMessage(), e);
        }
    }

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
}
