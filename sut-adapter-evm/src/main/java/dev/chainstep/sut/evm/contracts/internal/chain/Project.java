package dev.chainstep.sut.evm.contracts.internal.chain;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.build.Artifact;
import dev.chainstep.sut.evm.contracts.internal.build.Build;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A contract to deploy, with all that it links or can create, and their functions. Threads share it. */
public final class Project {
    private static final String SET_UP = "setUp()";

    /** What a contract that inherits forge-std's Test has for forge alone. */
    private static final Pattern FOR_FORGE =
            Pattern.compile("IS_TEST|failed|test.*|(target|exclude)(Artifact|Contract|Interface|Selector|Sender)\\w*");

    private final Build build;
    private final Artifact main;
    private final Map<Artifact, String> names = new HashMap<>();
    private final List<Compiled> codes = new ArrayList<>();
    private final List<Endpoint> endpoints = new ArrayList<>();
    private final ImmutableMap<String, Endpoint> byName;
    private final ImmutableMap<String, Endpoint> bySignature;
    private final ImmutableListMultimap<String, Endpoint> invariants;
    private final ImmutableListMultimap<Bytes, Member> bySelector;
    private final Schema.Product deploymentSchema;
    private final Supplier<Schema> callback = Suppliers.memoize(this::callbackSchema);
    private final LoadingCache<Code, Optional<Compiled>> identified =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(this::search));

    public Project(Build build, String contract) {
        this(build, build.deployable(contract), invariant -> true);
    }

    private Project(Build build, Artifact main, Predicate<Endpoint> isAsked) {
        this.build = build;
        this.main = main;
        List<Artifact> family = build.familyOf(main);
        family.forEach(this::add);
        byName = Maps.uniqueIndex(endpoints, Endpoint::name);
        bySignature = Maps.uniqueIndex(
                endpoints, each -> each.contract() + "." + each.member().signature());
        invariants = Multimaps.index(
                endpoints.stream().filter(Endpoint::isInvariant).filter(isAsked).toList(), Endpoint::contract);
        bySelector = Multimaps.index(
                family.stream().flatMap(each -> each.abi().members().stream()).toList(),
                member -> Bytes.of(member.selector()));
        deploymentSchema = deploymentSchema(main.abi().constructor());
    }

    /** The same, but only these of its invariants are asked. */
    Project asking(Predicate<Endpoint> invariants) {
        return new Project(build, main, invariants);
    }

    private void add(Artifact artifact) {
        String name = artifact.name();
        while (names.containsValue(name)) {
            name += "_";
        }
        names.put(artifact, name);
        codes.add(new Compiled(codes.size(), artifact, artifact.creation()));
        codes.add(new Compiled(codes.size(), artifact, artifact.runtime()));
        if (artifact.runtime().isLibrary()) {
            return;
        }
        List<Member> members = artifact.abi().of(Member.Kind.FUNCTION, Member.Kind.RECEIVE, Member.Kind.FALLBACK);
        boolean isTest = members.stream().anyMatch(member -> member.name().equals("IS_TEST"));
        for (Member member : members) {
            if (!(artifact == main && member.signature().equals(SET_UP))
                    && !(isTest && FOR_FORGE.matcher(member.name()).matches())) {
                endpoints.add(new Endpoint(endpoints.size(), name, artifact, member, callback));
            }
        }
    }

    private Schema callbackSchema() {
        List<Endpoint> all = operations();
        Schema calls = new Schema.Variants(
                Invocation.class,
                all.stream().map(Endpoint::asCallback).collect(ImmutableList.toImmutableList()),
                call -> all.indexOf(((Invocation) call).endpoint()));
        Schema wrapped = Schemas.product(
                "callback", Invocation.class, () -> List.of(new Schema.Field("action", calls)), List::of, parts ->
                        (Invocation) parts.get(0));
        return new Schema.Many(
                Optional.class,
                Schema.Many.Kind.OPTION,
                wrapped,
                0,
                1,
                option -> List.copyOf(((Optional<?>) option).stream().toList()),
                items -> items.stream().findFirst());
    }

    private Schema.Product deploymentSchema(Member constructor) {
        int count = constructor.inputs().fields().size();
        List<Schema.Field> fields = new ArrayList<>(AbiSchemas.fieldsOf(constructor.inputs()));
        if (constructor.isPayable()) {
            fields.add(new Schema.Field("msgValue", AbiSchemas.WEI, "0", false));
        }
        return Schemas.product(
                main.name(),
                Deployment.class,
                () -> fields,
                config -> Stream.concat(config.arguments().stream(), Stream.of(config.value()))
                        .limit(fields.size())
                        .toList(),
                values -> deployment(
                        values.subList(0, count),
                        values.size() > count ? (BigInteger) values.get(count) : BigInteger.ZERO));
    }

    public Deployment deployment(List<Object> arguments, BigInteger value) {
        return new Deployment(deploymentSchema, List.copyOf(arguments), value);
    }

    public Schema.Product deploymentSchema() {
        return deploymentSchema;
    }

    public Build build() {
        return build;
    }

    public Artifact main() {
        return main;
    }

    /** The main contract's {@code setUp()}, which is called once, after its constructor. */
    public Optional<Member> setUp() {
        return main.abi().of(Member.Kind.FUNCTION).stream()
                .filter(function -> function.signature().equals(SET_UP))
                .findFirst();
    }

    /** Its name, with underscores added if another has that too. */
    String nameOf(Artifact artifact) {
        return names.getOrDefault(artifact, artifact.name());
    }

    public List<Compiled> codes() {
        return codes;
    }

    public List<Endpoint> endpoints() {
        return endpoints;
    }

    /** The endpoints that a trace may call. */
    public List<Endpoint> operations() {
        return endpoints.stream().filter(endpoint -> !endpoint.isInvariant()).toList();
    }

    public ImmutableMap<String, Endpoint> byName() {
        return byName;
    }

    /** The function of this project that has the contract's name and the signature of another project's. */
    public @Nullable Endpoint counterpartOf(Endpoint other) {
        return bySignature.get(other.contract() + "." + other.member().signature());
    }

    /** The same call of this project's contracts; null if they lack the function, or that of its callback. */
    public @Nullable Invocation counterpartOf(Invocation call) {
        Endpoint own = counterpartOf(call.endpoint());
        Invocation callback = call.callback() == null ? null : counterpartOf(call.callback());
        return own == null || (callback == null && call.callback() != null)
                ? null
                : new Invocation(
                        own, call.instance(), call.from(), call.value(), call.arguments(), callback, call.isRefused());
    }

    public List<Endpoint> invariantsOf(String contract) {
        return invariants.get(contract);
    }

    /** The functions, errors or events that data begins with. Several may, as ERC-20's and ERC-721's Transfer do. */
    public List<Member> members(Member.Kind kind, byte[] data) {
        int length = kind == Member.Kind.EVENT ? 32 : Member.SELECTOR_LENGTH;
        return data.length < length
                ? List.of()
                : bySelector.get(Bytes.of(Arrays.copyOf(data, length))).stream()
                        .filter(member -> member.kind() == kind)
                        .toList();
    }

    /** What some code on the chain was compiled from, if it is of this project. */
    public @Nullable Compiled identify(Code code) {
        return code.isEmpty() ? null : identified.getUnchecked(code).orElse(null);
    }

    private Optional<Compiled> search(Code code) {
        return codes.stream()
                .filter(each -> each.bytecode().begins(code.bytes()))
                .max(Comparator.comparingInt(each -> each.bytecode().length()));
    }
}
