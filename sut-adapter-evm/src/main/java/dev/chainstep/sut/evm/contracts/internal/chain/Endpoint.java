package dev.chainstep.sut.evm.contracts.internal.chain;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.build.Artifact;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A function of a kind of contract, and so a kind of operation, such as {@code Token.transfer}. */
public final class Endpoint {
    private static final Pattern PROPERTY = Pattern.compile("(invariant|echidna|property)_.*");

    /** Foundry takes these too. */
    private static final Pattern IN_CAMEL_CASE = Pattern.compile("invariant[A-Z]\\w*\\(\\)\\((bool)?\\)");

    private static final Schema INSTANCE =
            Schemas.whole(BigInteger.ONE, BigInteger.valueOf(1_000_000), Schema.Whole.Role.NUMBER);

    private final int index;
    private final String contract;
    private final Artifact artifact;
    private final Member member;
    private final String function;
    private final boolean isProperty;
    private final Schema.Product schema;
    private final Schema.Product asCallback;

    /** One field of an operation. A function has only those that make sense for it. */
    private record Part(
            Schema.Field field,
            Function<Invocation, Object> reader,
            BiFunction<Invocation, Object, Invocation> writer) {}

    Endpoint(int index, String contract, Artifact artifact, Member member, Supplier<Schema> callback) {
        this.index = index;
        this.contract = contract;
        this.artifact = artifact;
        this.member = member;
        function = artifact.abi().nameOf(member);
        isProperty = PROPERTY.matcher(member.name()).matches()
                || IN_CAMEL_CASE.matcher(member.signature() + member.outputs()).matches();
        asCallback = product(Senders.MALLORY, this::commonParts);
        schema = product(Senders.ALICE, () -> {
            List<Part> parts = commonParts();
            parts.add(
                    0,
                    new Part(
                            new Schema.Field("from", AbiSchemas.SENDER),
                            Invocation::from,
                            (call, from) -> call.by((Party) from)));
            if (!member.isView()) {
                parts.add(new Part(
                        new Schema.Field("callback", callback.get()),
                        call -> Optional.ofNullable(call.callback()),
                        (call, back) -> call.withCallback((Invocation) ((Optional<?>) back).orElse(null))));
                parts.add(new Part(
                        new Schema.Field("refused", Schema.Plain.FLAG, "false", false),
                        Invocation::isRefused,
                        (call, whether) -> call.refused((Boolean) whether)));
            }
            return parts;
        });
    }

    private List<Part> commonParts() {
        List<Part> parts = new ArrayList<>();
        parts.add(new Part(
                new Schema.Field("instance", INSTANCE, "1", false),
                call -> BigInteger.valueOf(call.instance()),
                (call, instance) -> call.on(((BigInteger) instance).intValue())));
        if (member.isPayable()) {
            parts.add(new Part(
                    new Schema.Field("value", AbiSchemas.WEI, "0", false),
                    Invocation::value,
                    (call, wei) -> call.paying((BigInteger) wei)));
        }
        if (!member.inputs().fields().isEmpty()) {
            parts.add(new Part(
                    new Schema.Field("args", AbiSchemas.of(member.inputs())),
                    Invocation::arguments,
                    (call, arguments) -> call.withArguments(ImmutableList.copyOf((List<?>) arguments))));
        }
        return parts;
    }

    private Schema.Product product(Party sender, Supplier<List<Part>> lazyParts) {
        Supplier<List<Part>> parts = Suppliers.memoize(lazyParts::get);
        return Schemas.product(
                name(),
                Invocation.class,
                () -> parts.get().stream().map(Part::field).toList(),
                call -> parts.get().stream()
                        .map(part -> part.reader().apply(call))
                        .toList(),
                values -> {
                    Invocation call = call(sender, List.of());
                    for (int i = 0; i < values.size(); i++) {
                        call = parts.get().get(i).writer().apply(call, values.get(i));
                    }
                    return call;
                });
    }

    /** On the first contract of its kind, with no ether. */
    public Invocation call(Party from, List<Object> arguments) {
        return new Invocation(this, 1, from, BigInteger.ZERO, arguments, null, false);
    }

    /** Its place among the endpoints of its project. */
    public int index() {
        return index;
    }

    public String name() {
        return contract + "." + function;
    }

    public String contract() {
        return contract;
    }

    /** Its name within its contract; the signature if it is overloaded. */
    public String function() {
        return function;
    }

    public Artifact artifact() {
        return artifact;
    }

    public Member member() {
        return member;
    }

    /** Whether it fails by returning false. */
    public boolean isProperty() {
        return isProperty;
    }

    /** Whether it is a property that is asked between calls. One with arguments is called like any other function. */
    public boolean isInvariant() {
        return isProperty && member.inputs().fields().isEmpty();
    }

    public Schema.Product schema() {
        return schema;
    }

    Schema.Product asCallback() {
        return asCallback;
    }

    @Override
    public String toString() {
        return name();
    }
}
