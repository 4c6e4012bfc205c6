package dev.chainstep.sut.evm.contracts.internal.abi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.chainstep.evm.internal.crypto.Keccak;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One entry of an ABI. A build has thousands and a run uses few, so each prepares its codecs when first used. */
public final class Member {
    public enum Kind {
        FUNCTION,
        CONSTRUCTOR,
        RECEIVE,
        FALLBACK,
        EVENT,
        ERROR
    }

    public static final int SELECTOR_LENGTH = 4;
    private static final int WORD = 32;

    private final Kind kind;
    private final String name;
    private final AbiType.Struct inputs;
    private final AbiType.Struct outputs;
    private final boolean payable;
    private final boolean view;
    private final Supplier<byte[]> hash;
    private final Supplier<Codec> inputCodec;
    private final Supplier<Codec> outputCodec;
    private final Supplier<Codec> topicCodec;

    public Member(
            Kind kind, String name, AbiType.Struct inputs, AbiType.Struct outputs, boolean payable, boolean view) {
        this.kind = kind;
        this.name = name;
        this.inputs = inputs;
        this.outputs = outputs;
        this.payable = payable;
        this.view = view;
        hash = Suppliers.memoize(() -> Keccak.of(signature().getBytes(UTF_8)).toBytes());
        inputCodec = Suppliers.memoize(() -> codec(inputs.fields(), false));
        topicCodec = Suppliers.memoize(() -> codec(logged().fields(), true));
        outputCodec = Suppliers.memoize(() -> new Codec(outputs));
    }

    private static Codec codec(List<Parameter> fields, boolean indexed) {
        return new Codec(new AbiType.Struct(
                fields.stream().filter(field -> field.indexed() == indexed).toList()));
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public AbiType.Struct inputs() {
        return inputs;
    }

    public AbiType.Struct outputs() {
        return outputs;
    }

    public boolean isPayable() {
        return payable;
    }

    /** Whether it is {@code view} or {@code pure}. */
    public boolean isView() {
        return view;
    }

    public String signature() {
        return name + inputs;
    }

    /** What a call, a revert or a log of it begins with. */
    public byte[] selector() {
        return Arrays.copyOf(
                hash.get(),
                switch (kind) {
                    case FUNCTION, ERROR -> SELECTOR_LENGTH;
                    case EVENT -> WORD;
                    default -> 0;
                });
    }

    public byte[] encode(List<Object> arguments, Party.Directory directory) {
        return inputCodec.get().encode(selector(), arguments, directory);
    }

    /** The arguments in the data of a call or a revert, which begins with the selector. */
    public Optional<List<Object>> decode(byte[] data, Party.Directory directory) {
        return inputCodec.get().decode(data, SELECTOR_LENGTH, directory);
    }

    public byte[] encodeResults(List<Object> results, Party.Directory directory) {
        return outputCodec.get().encode(new byte[0], results, directory);
    }

    public Optional<List<Object>> decodeResults(byte[] output, Party.Directory directory) {
        return outputCodec.get().decode(output, 0, directory);
    }

    /** An event's fields as a log holds them: of an indexed one that is longer than a word, only the hash. */
    public AbiType.Struct logged() {
        return new AbiType.Struct(inputs.fields().stream()
                .map(field -> field.indexed() && isHashed(field.type())
                        ? new Parameter(field.name(), new AbiType.Binary(WORD, "bytes32"), true)
                        : field)
                .toList());
    }

    private static boolean isHashed(AbiType type) {
        return type instanceof AbiType.Text
                || type instanceof AbiType.Array
                || type instanceof AbiType.Struct
                || (type instanceof AbiType.Binary binary && binary.length() == AbiType.DYNAMIC);
    }

    /** @param topics all of them, one after another */
    public Optional<List<Object>> decodeLog(byte[] topics, byte[] data, Party.Directory directory) {
        return topicCodec
                .get()
                .decode(topics, WORD, directory)
                .filter(indexed -> topics.length == WORD * (1 + indexed.size()))
                .flatMap(indexed -> inputCodec
                        .get()
                        .decode(data, 0, directory)
                        .map(plain -> interleave(indexed.iterator(), plain.iterator())));
    }

    private List<Object> interleave(Iterator<Object> indexed, Iterator<Object> plain) {
        List<Object> values = new ArrayList<>(inputs.fields().size());
        inputs.fields().forEach(field -> values.add((field.indexed() ? indexed : plain).next()));
        return values;
    }

    @Override
    public String toString() {
        return signature();
    }
}
