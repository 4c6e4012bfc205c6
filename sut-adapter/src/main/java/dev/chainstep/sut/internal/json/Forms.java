package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Ref;
import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schema.Many;
import dev.chainstep.model.internal.schema.Schema.Whole;
import dev.chainstep.sut.Names;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Reads and writes a value of any schema. Reading throws {@link IllegalArgumentException} with the cause. */
public final class Forms {
    public static final Forms TRACE = new Forms(false, null);
    static final Forms REQUEST = new Forms(true, null);

    /** In a trace, a {@link Ref} is the model's id. In a request to a process, it is the result that it stands for. */
    private final boolean request;

    /** Reads the operations that stand inside others. */
    private final @Nullable OperationForm carried;

    private Forms(boolean request, @Nullable OperationForm carried) {
        this.request = request;
        this.carried = carried;
    }

    Forms carrying(OperationForm operations) {
        return new Forms(request, operations);
    }

    public Value write(Schema schema, @Nullable Object value) {
        if (value == null) {
            return Value.Null.NULL;
        } else if (schema instanceof Whole whole) {
            if (request && value instanceof Ref ref) {
                return Value.from(ref.result());
            }
            BigInteger number = whole.numberOf(value);
            return whole.role() == Whole.Role.AMOUNT ? Value.amount(number) : Numeral.exact(number);
        } else if (schema instanceof Schema.Product product) {
            Fields.Builder object = new Fields.Builder();
            RecordForm.of(product).write(value, object, this);
            return object.build();
        } else if (schema instanceof Many many) {
            return writeMany(many, many.parts(value));
        } else if (schema instanceof Schema.Variants variants) {
            Schema.Product chosen = variants.caseOf(value);
            return Value.object(Map.of(RecordForm.caseName(chosen), write(chosen, value)));
        } else if (schema instanceof Schema.Binary binary) {
            return Value.of(binary.bytesOf(value).toString());
        } else if (schema instanceof Schema.Mapped mapped) {
            return mapped.parser() != null
                    ? Value.of(value.toString())
                    : write(mapped.inner(), mapped.parts(value).get(0));
        } else if (schema instanceof Schema.Choice choice) {
            return Value.of(requireNonNull(choice.constants().inverse().get(value)));
        } else if (schema instanceof Schema.Carried) {
            return OperationForm.write((Operation) value, this);
        }
        return value instanceof BigFraction ratio ? writeRatio(ratio) : Value.from(value);
    }

    public Object read(Schema schema, Value value) {
        if (schema instanceof Whole whole) {
            return request && whole.type() == Ref.class
                    ? new Ref(0, value instanceof Value.Null ? null : value)
                    : whole.make(value.asBigInteger());
        } else if (schema instanceof Schema.Product product) {
            return RecordForm.of(product).read(value.asFields(), "field", List.of(), this);
        } else if (schema instanceof Many many) {
            return readMany(many, value);
        } else if (schema instanceof Schema.Variants variants) {
            Fields named = value.asFields();
            if (named.size() != 1) {
                throw new WrongValueException("an object whose one field names the kind", value);
            }
            return read(named.nameAt(0), RecordForm.caseNamed(variants, "kind", named.nameAt(0)), named.valueAt(0));
        } else if (schema instanceof Schema.Binary binary) {
            return binary.make(Bytes.of(value.asText()));
        } else if (schema instanceof Schema.Mapped mapped) {
            return mapped.parser() != null
                    ? mapped.parser().apply(value.toString())
                    : mapped.make(read(mapped.inner(), value));
        } else if (schema instanceof Schema.Choice choice) {
            return lookUp("value", value.asText(), choice.constants());
        } else if (schema instanceof Schema.Text) {
            return value.asText();
        } else if (schema instanceof Schema.Carried) {
            checkArgument(carried != null, "no operation can stand here");
            return requireNonNull(carried).read(value, this);
        }
        return switch ((Schema.Plain) schema) {
            case FLAG -> value.asBoolean();
            case RATIO -> value.asRatio();
            case JSON -> value;
        };
    }

    /** Reads a part of something larger, and names the part in any complaint. */
    Object read(String part, Schema schema, Value value) {
        try {
            return read(schema, value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(part + ": " + e.getMessage(), e);
        }
    }

    static <T> T lookUp(String what, String name, Map<String, T> known) {
        T found = known.get(name);
        if (found == null) {
            throw new IllegalArgumentException(Names.unknown(what, name, known.keySet()));
        }
        return found;
    }

    /** An option of an option is written as a list, since null could mean that either is empty. */
    private static boolean isItsItemOrNull(Many many) {
        return many.kind() == Many.Kind.OPTION && !(many.item() instanceof Many inner && isItsItemOrNull(inner));
    }

    /** A map whose keys are no words or numbers is written as a list of entries. */
    private static boolean isObject(Many many) {
        return many.kind() == Many.Kind.MAP && isName(many.item().partSchema(List.of(), 0));
    }

    private static boolean isName(Schema key) {
        return (key instanceof Whole whole && whole.role() != Whole.Role.REF)
                || key instanceof Schema.Text
                || key instanceof Schema.Binary
                || key instanceof Schema.Choice
                || (key instanceof Schema.Mapped mapped && (mapped.parser() != null || isName(mapped.inner())));
    }

    private Value writeMany(Many many, List<Object> items) {
        Schema item = many.item();
        if (isItsItemOrNull(many)) {
            return items.isEmpty() ? Value.Null.NULL : write(item, items.get(0));
        } else if (!isObject(many)) {
            return Value.list(Lists.transform(items, each -> write(item, each)));
        }
        Fields.Builder object = new Fields.Builder();
        for (Object entry : items) {
            List<Object> pair = item.parts(entry);
            object.put(
                    write(item.partSchema(entry, 0), pair.get(0)).toString(),
                    write(item.partSchema(entry, 1), pair.get(1)));
        }
        return object.build();
    }

    private Object readMany(Many many, Value value) {
        Schema item = many.item();
        List<Object> items = new ArrayList<>();
        if (many.kind() == Many.Kind.OPTION && value instanceof Value.Null) {
            return many.make(items);
        } else if (isItsItemOrNull(many)) {
            items.add(read(item, value));
        } else if (isObject(many)) {
            value.asObject()
                    .forEach((name, each) -> items.add(List.of(
                            read(item.partSchema(items, 0), Value.of(name)),
                            read(name, item.partSchema(items, 1), each))));
        } else {
            value.asList().forEach(each -> items.add(read("item " + (items.size() + 1), item, each)));
        }
        Object made = many.make(items);
        checkArgument(
                many.kind() == Many.Kind.LIST || many.parts(made).size() == items.size(),
                "%s is repeated",
                many.kind() == Many.Kind.MAP ? "a key" : "an item");
        return made;
    }

    /** A decimal string where one is exact, since some readers take no fractions. */
    private static Value writeRatio(BigFraction ratio) {
        BigInteger denominator = ratio.getDenominator().abs();
        boolean terminates =
                BigInteger.TEN.pow(denominator.bitLength()).mod(denominator).signum() == 0;
        return terminates ? Value.of(ratio.bigDecimalValue().toPlainString()) : Value.fraction(ratio);
    }
}
