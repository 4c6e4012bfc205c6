package dev.chainstep.sut.evm.contracts.internal.world;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The future seconds or blocks that calls in some state, or in those before it, have compared the present with. */
final class Agenda {
    private static final int MOST = 6;

    private final long now;
    private final NavigableSet<Long> dates = new TreeSet<>();

    Agenda(long now) {
        this.now = now;
    }

    /** For a later state. */
    Agenda at(long later) {
        Agenda next = new Agenda(later);
        next.dates.addAll(dates.tailSet(later, true));
        return next;
    }

    long now() {
        return now;
    }

    void add(long date) {
        if (dates.add(date) && dates.size() > MOST) {
            dates.pollLast();
        }
    }

    boolean isEmpty() {
        return dates.isEmpty();
    }

    /** How long it is until each date, and until just before and after; the nearest date is listed most often. */
    List<BigInteger> waits() {
        List<BigInteger> waits = new ArrayList<>();
        for (long date : dates) {
            for (long wait :
                    new long[] {date - now, date - now + 1, date - now - 1, dates.first() - now, dates.first() - now + 1
                    }) {
                waits.add(BigInteger.valueOf(Math.max(1, wait)));
            }
        }
        return waits;
    }
}
