package dev.chainstep.sut.evm.contracts.internal.chain;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Parameter;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.json.Json;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes calls, results, events and reverts, with names in the place of addresses. */
public record Wording(Project project, Roster roster) {
    public static final Outcome OUT_OF_GAS = new Outcome("out-of-gas");

    private static final Member ERROR = builtIn("Error", new AbiType.Text());
    private static final Member PANIC = builtIn("Panic", AbiType.Int.UINT256);
    private static final ImmutableMap<Integer, String> PANICS = ImmutableMap.of(
            0x01,
            "assert",
            0x11,
            "overflow",
            0x12,
            "division-by-zero",
            0x21,
            "bad-enum",
            0x31,
            "empty-pop",
            0x32,
            "bad-index",
            0x41,
            "out-of-memory");
    private static final Pattern BETWEEN_WORDS = Pattern.compile(
            "(0x\\p{XDigit}*|\\b\\d+\\b|[^A-Za-z0-9])+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
    private static final int LONGEST_REASON = 60;

    /** A function, an event or an error, with its arguments. */
    public record Decoded(Member member, List<Object> values) {}

    private static Member builtIn(String name, AbiType type) {
        AbiType.Struct inputs = new AbiType.Struct(List.of(new Parameter("arg0", type, false)));
        return new Member(Member.Kind.ERROR, name, inputs, AbiType.Struct.EMPTY, false, false);
    }

    public Optional<Decoded> decodeCall(byte[] data) {
        return decode(project.members(Member.Kind.FUNCTION, data).stream(), data);
    }

    public Optional<Decoded> decodeError(byte[] data) {
        Stream<Member> builtIn = Stream.of(ERROR, PANIC)
                .filter(error -> Arrays.equals(
                        error.selector(), Arrays.copyOf(data, Math.min(data.length, Member.SELECTOR_LENGTH))));
        return decode(Stream.concat(builtIn, project.members(Member.Kind.ERROR, data).stream()), data);
    }

    private Optional<Decoded> decode(Stream<Member> members, byte[] data) {
        return members.flatMap(
                        member -> member.decode(data, roster).map(values -> new Decoded(member, values)).stream())
                .findFirst();
    }

    public Optional<Decoded> decodeLog(Log log) {
        byte[] topics = topicsOf(log);
        return project.members(Member.Kind.EVENT, topics).stream()
                .flatMap(event ->
                        event.decodeLog(topics, log.data(), roster).map(values -> new Decoded(event, values)).stream())
                .findFirst();
    }

    private static byte[] topicsOf(Log log) {
        return com.google.common.primitives.Bytes.concat(
                log.topics().stream().map(Word::toBytes).toArray(byte[][]::new));
    }

    /** {@code ok}, or the name of the error or the words of the message, in kebab case. */
    public Outcome outcome(Effect effect) {
        Receipt receipt = effect.receipt();
        if (effect.ok()) {
            return Outcome.OK;
        } else if (effect.ranOutOfGas()) {
            return OUT_OF_GAS;
        }
        String words = receipt.status() != Status.REVERT
                ? receipt.status().name()
                : decodeError(receipt.output()).map(Wording::wordsOf).orElse("");
        String reason = BETWEEN_WORDS
                .splitAsStream(words)
                .filter(word -> !word.isEmpty())
                .collect(joining("-"));
        Outcome outcome = new Outcome(Ascii.truncate(reason.toLowerCase(Locale.ROOT), LONGEST_REASON, ""));
        return reason.isEmpty() || outcome.isOk() || outcome.equals(Outcome.REJECTED)
                ? new Outcome("reverted")
                : outcome;
    }

    private static String wordsOf(Decoded error) {
        if (error.member() == PANIC) {
            return PANICS.getOrDefault(((BigInteger) error.values().get(0)).intValue(), "panic");
        }
        return error.member() == ERROR
                ? (String) error.values().get(0)
                : error.member().name();
    }

    /** Whether a revert is told by a name, and not by free text or by nothing. */
    public boolean hasName(Effect effect) {
        return effect.receipt().status() != Status.REVERT
                || effect.ranOutOfGas()
                || decodeError(effect.receipt().output())
                        .filter(error -> error.member() != ERROR)
                        .isPresent();
    }

    /** Null if the call returned nothing, or reverted. */
    public @Nullable Value result(Invocation call, Effect effect) {
        byte[] output = effect.receipt().output();
        return effect.ok() && output.length > 0 ? returned(call.endpoint().member(), output) : null;
    }

    /** One result as itself, and several as an object. */
    public Value returned(Member function, byte[] output) {
        AbiType.Struct outputs = function.outputs();
        return function.decodeResults(output, roster)
                .filter(values -> !values.isEmpty())
                .map(values -> values.size() == 1 ? value(outputs.part(0), values.get(0)) : value(outputs, values))
                .orElseGet(() -> Value.from(Bytes.of(output)));
    }

    private static Value value(AbiType type, Object value) {
        if (type instanceof AbiType.Struct struct) {
            Map<String, Value> fields = new LinkedHashMap<>();
            for (Object part : (List<?>) value) {
                Parameter field = struct.fields().get(fields.size());
                fields.put(field.name(), value(field.type(), part));
            }
            return Value.object(fields);
        } else if (value instanceof List<?> items) {
            return Value.list(
                    items.stream().map(item -> value(type.part(0), item)).toList());
        }
        return value instanceof Party party ? Value.of(party.name()) : Value.from(value);
    }

    /** Such as {@code Token.transfer(to: bob, amount: 5)}. */
    public String call(Invocation call) {
        return call.to() + "." + call.endpoint().member().name() + arguments(call);
    }

    public String arguments(Invocation call) {
        return (call.value().signum() == 0 ? "" : "{value: " + call.value() + "}")
                + show(call.endpoint().member().inputs(), call.arguments());
    }

    /** A line, if mallory does anything meanwhile. */
    public List<String> callback(Invocation call) {
        Invocation callback = call.callback();
        if (call.isRefused()) {
            return List.of("mallory reverts when she is called");
        }
        return callback == null ? List.of() : List.of("mallory calls back: " + call(callback));
    }

    /** The lines to show below a call. */
    List<String> details(Invocation call, Effect effect) {
        List<String> lines = new ArrayList<>(callback(call));
        effect.receipt().logs().forEach(log -> lines.add("emit " + event(log)));
        if (!effect.ok()) {
            lines.add(failure(effect));
        }
        return lines;
    }

    public String event(Log log) {
        return roster.partyAt(log.address().toBigInteger()) + "."
                + decodeLog(log)
                        .map(event ->
                                event.member().name() + show(event.member().logged(), event.values()))
                        .orElseGet(() -> "log(" + Bytes.of(topicsOf(log)) + ", " + Bytes.of(log.data()) + ")");
    }

    /** The error with its arguments, or why the call halted. */
    public String error(Effect effect) {
        byte[] output = effect.receipt().output();
        if (effect.receipt().status() != Status.REVERT || effect.ranOutOfGas()) {
            return outcome(effect).name();
        }
        return decodeError(output)
                .map(error -> error.member() == ERROR
                        ? show(ERROR.inputs().part(0), error.values().get(0))
                        : error.member() == PANIC
                                ? "Panic(" + wordsOf(error) + ")"
                                : error.member().name() + show(error.member().inputs(), error.values()))
                .orElseGet(
                        () -> output.length == 0 ? "no data" : Bytes.of(output).toString());
    }

    /** Such as {@code reverted with "too low" at src/Auction.sol:39}. */
    public String failure(Effect effect) {
        Stop stop = effect.stop();
        return "reverted with " + error(effect)
                + (stop == null ? "" : stop.place().map(place -> " at " + place).orElse(""));
    }

    /** @param transaction the data of the call in which it was met */
    String cheat(Message call, byte[] transaction) {
        String selector =
                Bytes.of(Arrays.copyOf(call.data(), Member.SELECTOR_LENGTH)).toString();
        String name = project.build().artifacts().stream()
                .flatMap(artifact -> artifact.abi().of(Member.Kind.FUNCTION).stream())
                .filter(function -> Bytes.of(function.selector()).toString().equals(selector))
                .map(Member::signature)
                .findFirst()
                .orElse(selector);
        return decodeCall(transaction)
                        .map(outer -> outer.member().name() + "()")
                        .orElse("the constructor")
                + " calls the cheatcode " + name + ", and cheatcodes are not supported. Chainstep chooses the senders,"
                + " the ether and the time itself, and fails on a plain assert";
    }

    /** Bytes that are an encoded call are shown as that call. */
    public String show(AbiType type, Object value) {
        if (value instanceof List<?> parts) {
            boolean isStruct = type instanceof AbiType.Struct;
            return IntStream.range(0, parts.size())
                    .mapToObj(i -> label(type, i) + show(type.part(i), parts.get(i)))
                    .collect(joining(", ", isStruct ? "(" : "[", isStruct ? ")" : "]"));
        } else if (value instanceof Bytes bytes && ((AbiType.Binary) type).length() == AbiType.DYNAMIC) {
            return decodeCall(bytes.toByteArray())
                    .map(call -> call.member().name() + show(call.member().inputs(), call.values()))
                    .orElseGet(bytes::toString);
        }
        return value instanceof String text ? Json.write(Value.of(text)) : value.toString();
    }

    private static String label(AbiType type, int index) {
        String name = type instanceof AbiType.Struct struct
                ? struct.fields().get(index).name()
                : "";
        return name.isEmpty() || name.equals("arg" + index) ? "" : name + ": ";
    }
}
