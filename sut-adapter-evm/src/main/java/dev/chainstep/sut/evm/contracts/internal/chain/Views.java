package dev.chainstep.sut.evm.contracts.internal.chain;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.chainstep.evm.internal.state.Footprint;
import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Parameter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The views that are compared between two releases after each step: those whose arguments are few enough to try all. */
public final class Views {
    private static final int MOST_CALLS_OF_A_VIEW = 32;
    private static final int MOST_INSTANCES = 8;
    private static final List<Object> SMALL_NUMBERS = List.of(BigInteger.ZERO, BigInteger.ONE, BigInteger.TWO);

    private static final Pattern PAST = Pattern.compile("(?i)_?(block|time).*");
    private static final List<Object> FIRST_MOMENTS =
            List.of(BigInteger.ZERO, BigInteger.valueOf(Testbed.FIRST_BLOCK), BigInteger.valueOf(Testbed.FIRST_SECOND));

    /** One call of a view. It runs again only when something that it read has changed. */
    public static final class Reading {
        private final Invocation call;
        private @Nullable Footprint footprint;
        private @Nullable Effect effect;
        private @Nullable Roster roster;
        private Value value = Value.Null.NULL;

        public Reading(Invocation call) {
            this.call = call;
        }

        public Invocation call() {
            return call;
        }

        /** What it returns, or else the outcome of its revert. */
        public Value valueOn(Testbed testbed) {
            if (footprint == null || roster != testbed.roster() || !footprint.holds()) {
                footprint = testbed.footprintOf(() -> effect = testbed.ask(call));
                roster = testbed.roster();
                Wording wording = testbed.wording();
                value = effect().ok()
                        ? wording.returned(
                                call.endpoint().member(), effect().receipt().output())
                        : Value.of("reverts: " + wording.error(effect()));
            }
            return value;
        }

        /** As of the last {@link #valueOn}. */
        public Effect effect() {
            return requireNonNull(effect);
        }
    }

    private final Testbed testbed;
    private final Scope scope;
    private Roster roster = Roster.SENDERS;
    private Map<Key, Reading> readings = Map.of();

    public Views(Testbed testbed, Scope scope) {
        this.testbed = testbed;
        this.scope = scope;
    }

    /** One for the keys of each view. */
    public static List<String> patternsOf(Scope scope) {
        return scope.endpoints().stream()
                .filter(each -> scope.reference() != null && each.member().isView())
                .map(each -> "view/" + each.name()
                        + "/*".repeat(each.member().inputs().fields().size()))
                .toList();
    }

    /** By keys such as {@code view/Token.balanceOf/alice}. */
    public Map<Key, Reading> readings() {
        if (roster != testbed.roster()) {
            roster = testbed.roster();
            readings = new LinkedHashMap<>();
            scope.endpoints().stream()
                    .filter(endpoint -> endpoint.member().isView())
                    .forEach(this::add);
        }
        return readings;
    }

    private void add(Endpoint shared) {
        Endpoint view = requireNonNull(testbed.project().counterpartOf(shared));
        List<List<Object>> candidates = Lists.transform(view.member().inputs().fields(), this::candidatesFor);
        if (candidates.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) > MOST_CALLS_OF_A_VIEW) {
            return;
        }
        for (Instance instance : roster.of(view.contract()).take(MOST_INSTANCES)) {
            for (List<Object> arguments : Lists.cartesianProduct(candidates)) {
                StringBuilder key = new StringBuilder("view/" + instance.party() + "." + shared.function());
                arguments.forEach(argument -> key.append('/').append(argument));
                readings.put(
                        Key.of(key.toString()),
                        new Reading(view.call(Senders.ALICE, arguments).on(instance.number())));
            }
        }
    }

    private List<Object> candidatesFor(Parameter parameter) {
        if (parameter.type() instanceof AbiType.Account) {
            return new ArrayList<>(Senders.ADDRESSES.keySet());
        }
        if (!(parameter.type() instanceof AbiType.Int number)) {
            return List.of();
        }
        boolean asksOfThePast =
                number.bits() > Integer.SIZE && PAST.matcher(parameter.name()).matches();
        return asksOfThePast ? FIRST_MOMENTS : SMALL_NUMBERS;
    }
}
