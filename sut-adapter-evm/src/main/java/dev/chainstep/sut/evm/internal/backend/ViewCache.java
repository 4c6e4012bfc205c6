package dev.chainstep.sut.evm.internal.backend;

import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.state.Footprint;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.sut.NoVerdictException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what calls returned, each for as long as every slot, balance, code and block field that it read holds. */
final class ViewCache {

    private static final int MOST_KEPT = 60_000;

    /** One answer in so many is checked against a fresh run. It is prime, so that it falls on every view in turn. */
    private static final int AUDIT_PERIOD = 1009;

    private static final class Entry {
        final Request request;
        final int hash;

        @Nullable
        Reading reading;

        int lastAskedIn;

        Entry(Request request) {
            this.request = request;
            hash = 31 * Objects.hashCode(request.to()) + Arrays.hashCode(request.data());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry that
                    && Arrays.equals(request.data(), that.request.data())
                    && Objects.equals(request.to(), that.request.to())
                    && request.from().equals(that.request.from())
                    && request.value().equals(that.request.value())
                    && request.gas() == that.request.gas();
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private final State state;
    private final Function<Request, Receipt> run;
    private final Map<Entry, Entry> entries = new HashMap<>();
    private long hits;
    private int era;

    ViewCache(State state, Function<Request, Receipt> run) {
        this.state = state;
        this.run = run;
    }

    Reading read(Request request) {
        if (entries.size() > MOST_KEPT) {
            entries.clear();
        }
        Entry entry = entries.computeIfAbsent(new Entry(request), same -> same);
        entry.lastAskedIn = era;
        Reading known = entry.reading != null && entry.reading.isCurrent() ? entry.reading : null;
        if (known != null && ++hits % AUDIT_PERIOD != 0) {
            return known;
        }
        Receipt[] fresh = new Receipt[1];
        Footprint footprint = state.footprintOf(() -> fresh[0] = run.apply(request));
        if (known != null
                && (known.receipt().status() != fresh[0].status()
                        || !Arrays.equals(known.receipt().output(), fresh[0].output()))) {
            throw new NoVerdictException("a fault in Chainstep: a remembered view of "
                    + fresh[0].target().toAddressString() + " was out of date");
        }
        entry.reading = new Reading(fresh[0], footprint);
        return entry.reading;
    }

    /** Keeps only what is current, and was asked for since last time. The rest would burden the garbage collector. */
    void sweep() {
        entries.keySet()
                .removeIf(entry -> entry.lastAskedIn != era || entry.reading == null || !entry.reading.isCurrent());
        era++;
    }
}
