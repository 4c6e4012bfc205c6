package dev.chainstep.sut.evm.internal.node;

import com.google.common.collect.Sets;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.Place;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a transaction changes. It is read from the diff mode of the prestate tracer, whose {@code pre} leaves out what was
 * zero, and whose {@code post} leaves out slots that became zero, fields that kept their value and accounts that were
 * destroyed.
 */
public record StateDiff(Map<Place, Object> before, Map<Place, Object> after) {
    private static final Value ZERO = Value.of("0x0");
    private static final Value NO_CODE = Value.of("0x");
    private static final Map<String, Value> ABSENT = Map.of("balance", ZERO, "nonce", Value.of(0), "code", NO_CODE);

    /** Optimism's rules credit these even when gas is free. */
    private static final Set<Word> FEE_VAULTS = Stream.of("11", "19", "1a", "1b")
            .map(end -> Word.parse("0x42" + "00".repeat(18) + end))
            .collect(Collectors.toSet());

    public static StateDiff of(Value trace) {
        StateDiff diff = new StateDiff(new HashMap<>(), new HashMap<>());
        Map<String, Value> pre = trace.field("pre").asObject();
        Map<String, Value> post = trace.field("post").asObject();
        for (String account : Sets.union(pre.keySet(), post.keySet())) {
            diff.add(
                    Word.parse(account),
                    objectIn(pre, account),
                    post.containsKey(account) ? objectIn(post, account) : ABSENT);
        }
        return diff;
    }

    private void add(Word address, Map<String, Value> was, Map<String, Value> is) {
        Map<String, Value> oldSlots = objectIn(was, "storage");
        Map<String, Value> newSlots = objectIn(is, "storage");
        for (String key : Sets.union(oldSlots.keySet(), newSlots.keySet())) {
            add(
                    new Place(Place.Kind.SLOT, address, Word.parse(key)),
                    Wire.word(oldSlots.getOrDefault(key, ZERO)),
                    Wire.word(newSlots.getOrDefault(key, ZERO)));
        }
        if (is.containsKey("balance") && !FEE_VAULTS.contains(address)) {
            add(
                    Place.of(Place.Kind.BALANCE, address),
                    Wire.word(was.getOrDefault("balance", ZERO)),
                    Wire.word(is.get("balance")));
        }
        if (is.containsKey("code")) {
            add(
                    Place.of(Place.Kind.CODE, address),
                    Code.of(Wire.bytes(was.getOrDefault("code", NO_CODE))),
                    Code.of(Wire.bytes(is.get("code"))));
        }
        if (is.containsKey("nonce")) {
            add(
                    Place.of(Place.Kind.NONCE, address),
                    was.getOrDefault("nonce", Value.of(0)).asBigInteger().longValue(),
                    is.get("nonce").asBigInteger().longValue());
        }
    }

    /** Sets what one place held and holds. */
    public void add(Place place, Object old, Object now) {
        if (old.equals(now)) {
            before.remove(place);
            after.remove(place);
        } else {
            before.put(place, old);
            after.put(place, now);
        }
    }

    private static Map<String, Value> objectIn(Map<String, Value> parent, String name) {
        Value child = parent.get(name);
        return child == null ? Map.of() : child.asObject();
    }
}
