package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.google.common.collect.Sets;
import dev.chainstep.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction changes, as the requests that make the change and those that undo it. It is read from the diff
 * mode of the prestate tracer, whose {@code pre} leaves out what was zero, and whose {@code post} leaves out slots that
 * became zero, fields that kept their value and accounts that were destroyed.
 */
final class StateDiff {
    private static final Value ZERO_WORD = Value.of(Hex.of(new byte[Hex.WORD]));
    private static final Value ZERO = Value.of("0x0");
    private static final Value NO_CODE = Value.of("0x");

    private final List<Request> redo = new ArrayList<>();
    private final List<Request> undo = new ArrayList<>();
    private boolean mayChangeCode;

    StateDiff(Value trace, Address sender) {
        Map<String, Value> pre = trace.field("pre").asObject();
        Map<String, Value> post = trace.field("post").asObject();
        String from = Hex.of(sender);
        for (String account : Sets.union(pre.keySet(), post.keySet())) {
            Map<String, Value> before = objectIn(pre, account);
            Map<String, Value> after = objectIn(post, account);
            if (!post.containsKey(account)) {
                after = Map.of("balance", ZERO, "nonce", Value.of(0), "code", NO_CODE);
            }
            storage(account, objectIn(before, "storage"), objectIn(after, "storage"));
            field("anvil_setBalance", account, before.getOrDefault("balance", ZERO), after.get("balance"));
            field("anvil_setCode", account, before.getOrDefault("code", NO_CODE), after.get("code"));
            // The sender's nonce moves even in a revert, and no contract can see it.
            if (!account.equals(from) && after.containsKey("nonce")) {
                mayChangeCode = true;
                field("anvil_setNonce", account, quantity(before.get("nonce")), quantity(after.get("nonce")));
            }
        }
    }

    boolean isEmpty() {
        return redo.isEmpty();
    }

    /** Whether a contract was created or destroyed, which a trace without code does not fully tell. */
    boolean mayChangeCode() {
        return mayChangeCode;
    }

    List<Request> redo() {
        return redo;
    }

    List<Request> undo() {
        return undo;
    }

    private void storage(String account, Map<String, Value> before, Map<String, Value> after) {
        for (String slot : Sets.union(before.keySet(), after.keySet())) {
            redo.add(Request.of(
                    "anvil_setStorageAt",
                    account,
                    slot,
                    after.getOrDefault(slot, ZERO_WORD).asText()));
            undo.add(Request.of(
                    "anvil_setStorageAt",
                    account,
                    slot,
                    before.getOrDefault(slot, ZERO_WORD).asText()));
        }
    }

    private void field(String setter, String account, Value before, @Nullable Value after) {
        if (after != null && !after.equals(before)) {
            redo.add(Request.of(setter, account, after.asText()));
            undo.add(Request.of(setter, account, before.asText()));
        }
    }

    private static Value quantity(@Nullable Value number) {
        return number == null ? ZERO : Value.of(Hex.quantity(number.asBigInteger()));
    }

    private static Map<String, Value> objectIn(Map<String, Value> parent, String name) {
        Value child = parent.get(name);
        return child == null ? Map.of() : child.asObject();
    }
}
