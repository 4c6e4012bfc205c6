package dev.chainstep.engine.internal.derive;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import com.google.common.base.Strings;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.engine.internal.explore.Texts;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schema;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Generators of the values that have no parts. */
final class Leaves {
    private static final List<Integer> DENOMINATORS = List.of(1, 2, 3, 4, 10, 100, 100, 1000);
    private static final int WORD = 32;

    private Leaves() {}

    static Generator oneOf(String path, List<?> constants) {
        Domain which = Domain.options(path, constants.size());
        return choices -> constants.get(choices.draw(which).intValue());
    }

    static Generator plain(String path, Schema.Plain plain) {
        Generator denominators = oneOf(path + "/", DENOMINATORS);
        Domain number = Domain.of(path, path, Kind.AMOUNT, ZERO, BigInteger.valueOf(Integer.MAX_VALUE));
        return switch (plain) {
            case FLAG -> oneOf(path, List.of(false, true));
            case JSON -> choices -> Value.of(choices.draw(number).longValue());
            case RATIO ->
                choices -> {
                    BigInteger whole = BigInteger.valueOf((Integer) denominators.make(choices));
                    return BigFraction.of(choices.draw(Domain.of(path, path, Kind.RANGE, ZERO, whole)), whole);
                };
        };
    }

    static Generator text(String path, String name, Schema.Text text) {
        Domain word = Domain.of(path, name, Kind.TOKEN, Texts.encode(""), Texts.MOST)
                .favouring(Stream.of("a", "b", "a", "b", "c", "d", "e", "")
                        .map(Texts::encode)
                        .toList());
        return choices -> {
            String chosen = Strings.padEnd(Texts.decode(choices.draw(word)), text.minSize(), 'a');
            return chosen.substring(0, Math.min(chosen.length(), text.maxSize()));
        };
    }

    static Generator binary(String path, String name, Schema.Binary binary) {
        int usual = Math.max(binary.minSize(), Math.min(binary.maxSize(), WORD));
        Domain number = Domain.of(
                        path,
                        binary.isEntity() ? binary.type().getName() : name,
                        Kind.TOKEN,
                        ZERO,
                        ONE.shiftLeft(Byte.SIZE * usual).subtract(ONE))
                .favouring(LongStream.of(1, 2, 3, 1, 2, 3, 4, 5, 0)
                        .mapToObj(BigInteger::valueOf)
                        .toList());
        return choices -> {
            BigInteger chosen = choices.draw(number);
            int length = Math.max(binary.minSize(), (chosen.bitLength() + Byte.SIZE - 1) / Byte.SIZE);
            return binary.make(Bytes.of(chosen, length));
        };
    }
}
