package dev.chainstep.sut.evm.contracts.internal.chain;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.Maps;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.internal.json.Forms;
import java.util.List;

/** The schemas of the ABI's types, from which their JSON form and their shrinking follow. */
public final class AbiSchemas {
    static final Schema SENDER =
            new Schema.Choice(byName(Senders.ADDRESSES.keySet().asList()));
    static final Schema WEI = of(AbiType.Int.UINT256);

    private static final int MOST_ITEMS = 1 << 20;
    private static final Schema PARTY =
            new Schema.Mapped(Party.class, SENDER, party -> party, party -> party, Party::parse);

    private AbiSchemas() {}

    /** @throws IllegalArgumentException if the value is not of this type */
    public static Object read(AbiType type, Value value) {
        return Forms.TRACE.read(of(type), value);
    }

    static Schema of(AbiType type) {
        if (type instanceof AbiType.Int number) {
            return Schemas.whole(number.min(), number.max(), Schema.Whole.Role.NUMBER);
        } else if (type instanceof AbiType.Binary bytes) {
            return Schemas.bytes(Math.max(0, bytes.length()), most(bytes.length()));
        } else if (type instanceof AbiType.Array array) {
            return Schemas.list(of(array.item()), Math.max(0, array.length()), most(array.length()));
        } else if (type instanceof AbiType.Struct struct) {
            return Schemas.tuple("struct", fieldsOf(struct));
        } else if (type instanceof AbiType.Text) {
            return new Schema.Text(0, MOST_ITEMS);
        }
        return type instanceof AbiType.Bool ? Schema.Plain.FLAG : PARTY;
    }

    static List<Schema.Field> fieldsOf(AbiType.Struct struct) {
        return struct.fields().stream()
                .map(field -> new Schema.Field(field.name(), of(field.type())))
                .toList();
    }

    private static int most(int length) {
        return length == AbiType.DYNAMIC ? MOST_ITEMS : length;
    }

    private static ImmutableBiMap<String, Object> byName(List<Party> parties) {
        return ImmutableBiMap.copyOf(Maps.uniqueIndex(parties, Party::name));
    }
}
