package dev.chainstep.properties.update;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.VotingPeriod;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.stream.LongStream;

/** The choices that several Actions make. */
final class Picks {
    /** Only so many of the newest entries are looked at, which keeps a step's cost apart from the trace's length. */
    static final int RECENT = 5;

    private static final ImmutableList<VotingPeriod> SHORT_PERIODS = LongStream.of(
                    1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 7, 0)
            .mapToObj(VotingPeriod::of)
            .collect(ImmutableList.toImmutableList());

    private Picks() {}

    static <V> IdMap.Entry<V> recent(IdMap<V> entries, Draw draw) {
        return entries.entryAt(entries.size() - 1 - draw.below(Math.min(entries.size(), RECENT)));
    }

    /** Mostly one of the newest ids of a map, sometimes any up to the first unused one. */
    static long id(IdMap<?> entries, Role role, Draw draw) {
        long lowest = role == Role.IMPL ? 1 : 0;
        return entries.isEmpty() || draw.oneIn(5)
                ? draw.between(lowest, Math.max(lowest, entries.nextId()))
                : recent(entries, draw).id();
    }

    static long newId(UpdateState state, Role role) {
        return Math.max(1, state.proposals(role).commits().nextId());
    }

    /** Mostly a holder of the role's stake, sometimes anybody. */
    static Participant participant(UpdateState state, Role role, Draw draw) {
        IdMap<Long> holders = state.stakes().of(role).amounts();
        return holders.isEmpty() || draw.oneIn(5)
                ? anybody(draw)
                : new Participant(draw.oneOf(holders).id());
    }

    static Participant anybody(Draw draw) {
        return new Participant(draw.below(8));
    }

    /** Mostly a few slots, and now and then one at or just below a power of two where integers end. */
    static VotingPeriod votingPeriod(Draw draw) {
        if (draw.oneIn(50)) {
            BigInteger limit = BigInteger.ONE.shiftLeft(draw.among(31, 32, 53, 63, 64, 64));
            return new VotingPeriod(
                    limit.subtract(BigInteger.valueOf(draw.between(limit.bitLength() > Long.SIZE ? 1 : 0, 3))));
        }
        return draw.oneOf(SHORT_PERIODS);
    }
}
