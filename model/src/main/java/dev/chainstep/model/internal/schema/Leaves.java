package dev.chainstep.model.internal.schema;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Bytes;
import dev.chainstep.model.Default;
import dev.chainstep.model.Id;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Range;
import dev.chainstep.model.Ref;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.Value;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.model.internal.schema.Schema.Whole;
import dev.chainstep.model.internal.schema.Schema.Whole.Role;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The schemas of the JDK's simple types, and of ours. */
final class Leaves {
    static final Whole ID_MAP_KEY = asId(fixed(Long.class, Long.SIZE, Hints.NONE, BigInteger::longValue), Role.ID);

    private record Decimal(
            BigInteger digits, @Range(min = 0, max = 18) int places) {
        /** What is not finite counts as very large, so that it shrinks to something that is. */
        static Decimal of(Object number) {
            double real = ((Number) number).doubleValue();
            BigDecimal exact = number instanceof BigDecimal decimal
                    ? decimal
                    : Double.isFinite(real)
                            ? new BigDecimal(number.toString()).stripTrailingZeros()
                            : BigDecimal.valueOf(Double.MAX_VALUE);
            return new Decimal(exact.setScale(Math.max(0, exact.scale())).unscaledValue(), Math.max(0, exact.scale()));
        }

        BigDecimal exact() {
            return new BigDecimal(digits, places);
        }
    }

    private record Seconds(
            @Range(min = Integer.MIN_VALUE, max = 1L << 40) long seconds,
            @Default("0") @Range(min = 0, max = 999_999_999) int nanos) {}

    private Leaves() {}

    static @Nullable Schema of(Class<?> type, Hints hints) {
        if (type == Long.class) {
            return fixed(type, Long.SIZE, hints, BigInteger::longValue);
        } else if (type == Integer.class) {
            return fixed(type, Integer.SIZE, hints, BigInteger::intValue);
        } else if (type == Short.class) {
            return fixed(type, Short.SIZE, hints, BigInteger::shortValue);
        } else if (type == Byte.class) {
            return fixed(type, Byte.SIZE, hints, BigInteger::byteValue);
        } else if (type == BigInteger.class) {
            return new Whole(
                    type,
                    hints.amount() ? Role.AMOUNT : Role.NUMBER,
                    hints.min() == Long.MIN_VALUE ? null : BigInteger.valueOf(hints.min()),
                    hints.max() == Long.MAX_VALUE ? null : BigInteger.valueOf(hints.max()),
                    BigInteger.valueOf(hints.simplest()),
                    BigInteger.class::cast,
                    number -> number);
        } else if (type == Ref.class) {
            Schema number = fixed(Long.class, Long.SIZE, hints, BigInteger::longValue);
            return asId(
                    (Whole) Schemas.mapped(type, number, ref -> ((Ref) ref).value(), id -> new Ref((Long) id)),
                    Role.REF);
        } else if (type == Boolean.class) {
            return Schema.Plain.FLAG;
        } else if (type == BigFraction.class) {
            return Schema.Plain.RATIO;
        } else if (type == Value.class) {
            return Schema.Plain.JSON;
        } else if (type == Operation.class) {
            return new Schema.Carried();
        } else if (type == String.class) {
            return new Schema.Text(hints.minSize(), hints.maxSize());
        } else if (type == Bytes.class) {
            return new Schema.Binary(type, hints.minSize(), hints.maxSize(), Bytes.class::cast, bytes -> bytes);
        } else if (type == byte[].class) {
            return new Schema.Binary(
                    type, hints.minSize(), hints.maxSize(), array -> Bytes.of((byte[]) array), Bytes::toByteArray);
        }
        return spelled(type);
    }

    static Whole asId(Whole whole, Role role) {
        BigInteger min = whole.min() == null ? BigInteger.ZERO : whole.min().max(BigInteger.ZERO);
        return new Whole(whole.type(), role, min, whole.max(), whole.simplest(), whole.reader(), number -> {
            Object id = whole.make(number);
            Id.check(number.longValue());
            return id;
        });
    }

    private static Whole fixed(Class<?> type, int bits, Hints hints, Function<BigInteger, Object> narrow) {
        long most = Long.MAX_VALUE >> (Long.SIZE - bits);
        return new Whole(
                type,
                hints.amount() ? Role.AMOUNT : Role.NUMBER,
                BigInteger.valueOf(Math.max(hints.min(), -most - 1)),
                BigInteger.valueOf(Math.min(hints.max(), most)),
                BigInteger.valueOf(hints.simplest()),
                number -> BigInteger.valueOf(((Number) number).longValue()),
                number -> {
                    if (number.bitLength() >= bits) {
                        throw new WrongValueException("an integer below 2^" + (bits - 1), Value.amount(number));
                    }
                    return narrow.apply(number);
                });
    }

    /** Types that are written as the JDK writes them, and drawn and shrunk as something simpler. */
    private static @Nullable Schema spelled(Class<?> type) {
        if (type == Character.class) {
            return new Schema.Mapped(type, new Schema.Text(1, 1), String::valueOf, Leaves::character, null);
        } else if (type == BigDecimal.class) {
            return spelled(BigDecimal.class, Decimal.class, Decimal::of, Decimal::exact, BigDecimal::new);
        } else if (type == Double.class) {
            return spelled(
                    Double.class, Decimal.class, Decimal::of, it -> it.exact().doubleValue(), Double::valueOf);
        } else if (type == Float.class) {
            return spelled(
                    Float.class, Decimal.class, Decimal::of, it -> it.exact().floatValue(), Float::valueOf);
        } else if (type == Instant.class) {
            return spelled(
                    Instant.class,
                    Seconds.class,
                    instant -> new Seconds(instant.getEpochSecond(), instant.getNano()),
                    since -> Instant.ofEpochSecond(since.seconds, since.nanos),
                    Instant::parse);
        } else if (type == Duration.class) {
            return spelled(
                    Duration.class,
                    Seconds.class,
                    duration -> new Seconds(duration.getSeconds(), duration.getNano()),
                    length -> Duration.ofSeconds(length.seconds, length.nanos),
                    Duration::parse);
        } else if (type == UUID.class) {
            return spelled(UUID.class, UuidBytes.class, UuidBytes::of, UuidBytes::uuid, UUID::fromString);
        }
        return null;
    }

    private record UuidBytes(
            @Range(minSize = 16, maxSize = 16) Bytes bytes) implements Scalar {
        static UuidBytes of(UUID uuid) {
            return new UuidBytes(Bytes.of("0x" + uuid.toString().replace("-", "")));
        }

        UUID uuid() {
            ByteBuffer halves = ByteBuffer.wrap(bytes.toByteArray());
            return new UUID(halves.getLong(), halves.getLong());
        }
    }

    private static <T, P> Schema spelled(
            Class<T> type, Class<P> part, Function<T, P> reader, Function<P, T> maker, Function<String, T> parser) {
        return new Schema.Mapped(
                type,
                JavaTypes.schemaOf(part),
                value -> reader.apply(type.cast(value)),
                inner -> maker.apply(part.cast(inner)),
                text -> {
                    try {
                        return parser.apply(text);
                    } catch (IllegalArgumentException | DateTimeException e) {
                        throw new WrongValueException("the text of a " + type.getSimpleName(), Value.of(text));
                    }
                });
    }

    private static Object character(Object text) {
        checkArgument(text.toString().length() == 1, "expected one character, found \"%s\"", text);
        return text.toString().charAt(0);
    }
}
