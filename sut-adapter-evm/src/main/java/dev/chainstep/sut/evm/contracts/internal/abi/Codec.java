package dev.chainstep.sut.evm.contracts.internal.abi;

import com.esaulpaugh.headlong.abi.ABIType;
import com.esaulpaugh.headlong.abi.Tuple;
import com.esaulpaugh.headlong.abi.TupleType;
import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Bytes;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** Encodes and decodes the values of some parameters, through headlong. */
public final class Codec {
    private final AbiType.Struct type;
    private final TupleType<Tuple> wire;

    public Codec(AbiType.Struct type) {
        this.type = type;
        // Whole words encode alike, and spare us headlong's five Java types for numbers, and its checksums.
        this.wire = TupleType.parse(type.toString()
                .replaceAll("int\\d+", "int256")
                .replaceAll("address|bool", "uint256")
                .replace("function", "bytes24"));
    }

    public byte[] encode(byte[] prefix, List<Object> values, Party.Directory directory) {
        Tuple tuple = (Tuple) toWire(values, wire, directory);
        ByteBuffer encoded = ByteBuffer.allocate(prefix.length + wire.measureEncodedLength(tuple));
        wire.encode(tuple, encoded.put(prefix));
        return encoded.array();
    }

    /** Empty if the data is not of these types. Like Solidity, it ignores what follows the values. */
    public Optional<List<Object>> decode(byte[] data, int offset, Party.Directory directory) {
        try {
            Tuple tuple = wire.decode(
                    ByteBuffer.wrap(data, offset, data.length - offset).slice());
            return Optional.of(partsFromWire(tuple.toArray(), type, directory));
        } catch (IllegalArgumentException | BufferUnderflowException | ArithmeticException malformed) {
            return Optional.empty();
        }
    }

    private static Object toWire(Object value, ABIType<?> wire, Party.Directory directory) {
        if (value instanceof List<?> parts) {
            boolean isTuple = wire instanceof TupleType;
            Object[] items = (Object[])
                    Array.newInstance(isTuple ? Object.class : wire.clazz().getComponentType(), parts.size());
            for (int i = 0; i < items.length; i++) {
                ABIType<?> part =
                        isTuple ? wire.asTupleType().get(i) : wire.asArrayType().getElementType();
                items[i] = toWire(parts.get(i), part, directory);
            }
            return isTuple ? Tuple.from(items) : items;
        } else if (value instanceof Party party) {
            return directory.addressOf(party);
        } else if (value instanceof Boolean flag) {
            return flag ? BigInteger.ONE : BigInteger.ZERO;
        }
        return value instanceof Bytes bytes ? bytes.toByteArray() : value;
    }

    private static Object fromWire(Object wire, AbiType type, Party.Directory directory) {
        if (wire instanceof Tuple tuple) {
            return partsFromWire(tuple.toArray(), type, directory);
        } else if (wire instanceof Object[] items) {
            return partsFromWire(items, type, directory);
        } else if (type instanceof AbiType.Account) {
            return directory.partyAt((BigInteger) wire);
        } else if (type instanceof AbiType.Bool) {
            return !wire.equals(BigInteger.ZERO);
        }
        return wire instanceof byte[] bytes ? Bytes.of(bytes) : wire;
    }

    private static List<Object> partsFromWire(Object[] wire, AbiType type, Party.Directory directory) {
        ImmutableList.Builder<Object> parts = ImmutableList.builderWithExpectedSize(wire.length);
        for (int i = 0; i < wire.length; i++) {
            parts.add(fromWire(wire[i], type.part(i), directory));
        }
        return parts.build();
    }
}
