package dev.chainstep.sut.evm.contracts.internal.world;

import com.google.common.base.CharMatcher;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place for a value within a call. It gives the choices for that value names that no others of the call have. */
final class Slot {
    static final String ETHER_OF_A_CALL = "$";

    private static final Pattern ID = Pattern.compile(".*((?<!b|pa)ids?|hash|key)");

    private static final Pattern DATE =
            Pattern.compile("(start|end|expir)(s?at|y|ation)?|.*(time|timestamp|date|deadline|until)");

    final String path;
    final String pool;
    final AbiType type;

    /** The name of the choice between a new value and one from the {@link Memory}. */
    final String source;

    final boolean isNamedLikeAnId;

    /** Whether a field is more than a number. Numbers are seldom copied, since the explorer cannot steer a copy. */
    final boolean hasBulk;

    private final List<Slot> parts = new ArrayList<>();
    private final Map<Endpoint, Slot> calls = new HashMap<>();
    private @Nullable Domain domain;

    Slot(String path, String pool, AbiType type) {
        this.path = path;
        this.pool = pool;
        this.type = type;
        source = path + "?";
        hasBulk = type instanceof AbiType.Struct struct
                && struct.fields().stream().anyMatch(field -> Copies.isBulky(field.type()));
        isNamedLikeAnId = ID.matcher(pool).matches();
    }

    /** Arguments, results and fields of events with alike names stand for each other. */
    static String poolOf(String name) {
        return CharMatcher.is('_').trimFrom(name).toLowerCase(Locale.ROOT);
    }

    boolean isOfConstructor() {
        return path.startsWith(".");
    }

    boolean isNamedLikeADate() {
        return DATE.matcher(pool).matches();
    }

    /** An item of an array, or a field of a struct. */
    Slot part(int index) {
        while (parts.size() <= index) {
            int next = parts.size();
            String name = type instanceof AbiType.Struct struct
                    ? poolOf(struct.fields().get(next).name())
                    : pool;
            parts.add(new Slot(
                    path + "." + next, isCall() && name.matches("values?") ? ETHER_OF_A_CALL : name, type.part(next)));
        }
        return parts.get(index);
    }

    /** Whether it has the address and the data of a call, or of several. */
    private boolean isCall() {
        return type instanceof AbiType.Struct
                && type.toString().matches("\\(address(\\[])?,uint256(\\[])?,(.*,)?bytes\\b.*");
    }

    /** The arguments of a call that is made or encoded here. */
    Slot argumentsOf(Endpoint endpoint) {
        return calls.computeIfAbsent(
                endpoint,
                key -> new Slot(
                        path + "/" + key.index(), key.name(), key.member().inputs()));
    }

    Domain domain(Function<Slot, Domain> maker) {
        if (domain == null) {
            domain = maker.apply(this);
        }
        return domain;
    }
}
