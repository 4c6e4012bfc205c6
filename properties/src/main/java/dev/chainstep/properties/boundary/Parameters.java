package dev.chainstep.properties.boundary;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.boundary.Params;
import dev.chainstep.model.boundary.ParamsChange;
import dev.chainstep.properties.Draw;
import io.vavr.control.Option;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Draws protocol parameters and margins: mostly realistic, sometimes at the ends of their ranges. */
final class Parameters {
    private static final List<BigFraction> D = percents(0, 0, 0, 10, 33, 50, 79, 80, 90, 100);
    private static final List<BigFraction> TAU = percents(20, 20, 20, 20, 0, 5, 35, 100);
    private static final List<BigFraction> A0 = percents(30, 30, 30, 0, 0, 100, 250);
    private static final List<BigFraction> RHO = List.of(
            BigFraction.of(3, 1000),
            BigFraction.of(3, 1000),
            BigFraction.of(3, 1000),
            BigFraction.of(1, 100),
            BigFraction.of(1, 10),
            BigFraction.of(1, 10),
            BigFraction.of(1, 2),
            BigFraction.ZERO,
            BigFraction.ONE);
    private static final List<BigFraction> MARGINS = ImmutableList.<BigFraction>builder()
            .addAll(percents(0, 0, 0, 1, 2, 2, 5, 10, 50, 99, 100))
            .add(BigFraction.of(1, 3))
            .build();

    private Parameters() {}

    /** Eras with rules of their own, and the last version of an era, come more often. */
    static Params draw(Draw draw) {
        int protocol = draw.among(2, 2, 2, 3, 4, 4, 5, 6, 6, 7, 8, 8, 9, 9, 10);
        return new Params(protocol, draw.oneOf(D), draw.oneOf(RHO), draw.oneOf(TAU), targetPools(draw), draw.oneOf(A0));
    }

    /** Any fields but the protocol. */
    static ParamsChange change(Draw draw) {
        return new ParamsChange(
                Option.none(),
                Option.when(draw.oneIn(2), () -> draw.oneOf(D)),
                Option.when(draw.oneIn(4), () -> draw.oneOf(RHO)),
                Option.when(draw.oneIn(4), () -> draw.oneOf(TAU)),
                Option.when(draw.oneIn(4), () -> targetPools(draw)),
                Option.when(draw.oneIn(4), () -> draw.oneOf(A0)));
    }

    static BigFraction margin(Draw draw) {
        return draw.oneOf(MARGINS);
    }

    private static long targetPools(Draw draw) {
        return draw.among(1, 1, 2, 3, 5, 5, 20, 150);
    }

    private static List<BigFraction> percents(int... values) {
        return IntStream.of(values)
                .mapToObj(value -> BigFraction.of(value, 100))
                .toList();
    }
}
