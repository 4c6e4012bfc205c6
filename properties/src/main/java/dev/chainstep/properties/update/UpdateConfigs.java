package dev.chainstep.properties.update;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.GenesisStake;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.properties.Draw;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Configs with short windows and epochs, so that a trace sees many, and with stakes of every size. */
public final class UpdateConfigs {
    private static final ImmutableList<BigFraction> RATIOS = IntStream.of(
                    0, 0, 0, 10, 20, 50, 100, 100, 125, 150, 200, 200, 250, 300, 333, 350, 400, 450, 490, 499)
            .mapToObj(thousandths -> BigFraction.of(thousandths, 1000))
            .collect(ImmutableList.toImmutableList());

    private UpdateConfigs() {}

    public static UpdateConfig draw(Draw draw) {
        long pinnedEpoch = draw.pinned("slotsPerEpoch").map(Value::asLong).orElse(Long.MAX_VALUE);
        long window = draw.pinned("stabilityWindow")
                .map(Value::asLong)
                .orElse(Math.max(1, Math.min(draw.among(1, 1, 1, 1, 2, 2, 2, 3, 3, 5), (pinnedEpoch - 1) / 2)));
        long epoch = 2 * window + (draw.oneIn(4) ? 1 : draw.between(2, 6 * window + 4));
        long start = draw.oneIn(2) ? 0 : draw.between(1, draw.among(10L, 100L, 1_000_000L, 1L << 33));
        return new UpdateConfig(
                window, epoch, start, draw.among(1, 2, 2, 2, 3, 3, 4, 255), draw.oneOf(RATIOS), stake(draw));
    }

    /** The order of magnitude of an amount: single units, everyday sums, or enough to overflow a product. */
    static long scale(Draw draw) {
        return draw.among(3L, 10L, 10L, 30L, 100L, 100L, 1000L, 1L << 20, 1L << 33, 1L << 54, 1L << 57, 1L << 60);
    }

    private static GenesisStake stake(Draw draw) {
        long scale = scale(draw);
        IdMap<Long> sip = distribution(draw, scale);
        IdMap<Long> impl = draw.oneIn(3) ? sip : distribution(draw, scale);
        return new GenesisStake(sip, impl, distribution(draw, draw.oneIn(3) ? scale(draw) : scale));
    }

    private static IdMap<Long> distribution(Draw draw, long scale) {
        IdMap<Long> amounts = IdMap.empty();
        int holders = draw.among(0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 6);
        for (int who = 1; who <= holders; who++) {
            amounts = amounts.put(who, draw.oneIn(12) ? 0 : draw.between(1, scale));
        }
        return amounts;
    }
}
