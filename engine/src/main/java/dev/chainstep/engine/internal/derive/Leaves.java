package dev.chainstep.engine.internal.derive;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import com.google.common.base.Strings;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.engine.internal.explore.Sizes;
import dev.chainstep.engine.internal.explore.Texts;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Value;
import dev.chainstep.model.internal.schema.Schema;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Generators of the values that have no parts. */
final class Leaves {
    static final BigInteger MILLE = BigInteger.valueOf(1000);
    static final Bounds RATIOS = new Bounds(ZERO, MILLE.pow(2));

    private static final List<Integer> DENOMINATORS = List.of(1, 2, 3, 4, 10, 100, 100, 1000);
    private static final int WORD = 32;

    private Leaves() {}

    static Generator oneOf(String path, List<?> constants) {
        Domain which = Domain.options(path, constants.size());
        return choices -> constants.get(choices.draw(which).intValue());
    }

    static Generator plain(String path, Schema.Plain plain) {
        Domain number = Domain.of(path, path, Kind.AMOUNT, ZERO, BigInteger.valueOf(Integer.MAX_VALUE));
        return switch (plain) {
            case FLAG -> oneOf(path, List.of(false, true));
            case JSON -> choices -> Value.of(choices.draw(number).longValue());
            case RATIO -> ratio(path, RATIOS);
        };
    }

    /** The bounds are in thousandths. With no greatest, it is usually at most 1, or twice its least. */
    static Generator ratio(String path, Bounds bounds) {
        Generator denominators = oneOf(path + "/", DENOMINATORS);
        BigInteger usualMost = bounds.most().equals(RATIOS.most())
                ? MILLE.max(bounds.least().shiftLeft(1)).min(bounds.most())
                : bounds.most();
        return choices -> {
            BigInteger whole = BigInteger.valueOf((Integer) denominators.make(choices));
            UnaryOperator<BigInteger> share =
                    thousandths -> thousandths.multiply(whole).divide(MILLE);
            BigInteger least = share.apply(bounds.least());
            Domain part = Domain.of(path, path, Kind.RANGE, least, share.apply(bounds.most()))
                    .usuallyWithin(least, share.apply(usualMost));
            return BigFraction.of(choices.draw(part), whole);
        };
    }

    static Generator text(String path, String name, Schema.Text text) {
        // Two are alike but for case, and one begins as another does.
        Stream<BigInteger> usual = Stream.of("a", "b", "a", "b", "a", "b", "c", "c", "d", "e", "", "A", "ab", "é")
                .map(Texts::encode);
        Domain word = Domain.word(path, name, Texts.encode(""))
                .favouring(withLongest(usual, Texts.encode("a"), text.maxSize()));
        return choices -> {
            String chosen = Strings.padEnd(Texts.decode(choices.draw(word)), text.minSize(), 'a');
            return chosen.substring(0, Math.min(chosen.length(), text.maxSize()));
        };
    }

    static Generator binary(String path, String name, Schema.Binary binary) {
        String pool = binary.isEntity() ? binary.type().getName() : name;
        BigInteger most = ONE.shiftLeft(Byte.SIZE * binary.minSize()).subtract(ONE);
        Stream<BigInteger> usual = LongStream.of(1, 2, 3, 1, 2, 3, 4, 5, 0).mapToObj(BigInteger::valueOf);
        Domain number = binary.minSize() == binary.maxSize()
                ? Domain.of(path, pool, Kind.TOKEN, ZERO, most).favouring(usual.toList())
                : Domain.word(path, pool, ZERO).favouring(withLongest(usual, ONE, binary.maxSize()));
        return choices -> {
            BigInteger chosen = choices.draw(number);
            int length = (chosen.bitLength() + Byte.SIZE - 1) / Byte.SIZE;
            int cut = Math.max(0, length - binary.maxSize());
            return binary.make(Bytes.of(chosen.shiftRight(Byte.SIZE * cut), Math.max(binary.minSize(), length - cut)));
        };
    }

    /** As long as is allowed, or else longer than the word to which a SUT may cut it. */
    private static List<BigInteger> withLongest(Stream<BigInteger> usual, BigInteger beginning, int maxSize) {
        BigInteger longest = Sizes.resized(beginning, maxSize < Texts.LONGEST ? maxSize : WORD + 1);
        return Stream.concat(usual, Stream.of(longest)).toList();
    }
}
