package dev.chainstep.sut.evm.quorum;

import dev.chainstep.evm.internal.state.Footprint;
import dev.chainstep.model.Key;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.DevChain;
import dev.chainstep.sut.evm.Reads;
import dev.chainstep.sut.evm.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the reads of an observation from step to step, in parts, and makes again only those that are out of date. Even a
 * remembered view costs a microsecond to ask for and decode, and a step has hundreds.
 */
final class Parts {
    private record Name(String kind, long index) {}

    private static final class Part {
        final Object given;
        final List<Read> reads = new ArrayList<>();

        /** Of all its reads, once they have outlasted a step. */
        @Nullable
        Footprint footprint;

        Part(Object given) {
            this.given = given;
        }

        void refresh() {
            if (footprint == null || !footprint.holds()) {
                List<Footprint> current = new ArrayList<>();
                footprint = refreshAll(reads, current) ? Footprint.union(current) : null;
            }
        }
    }

    private final class Read {
        final Call call;
        final Consumer<Result> then;

        /** The reads that were added when its result was handled. */
        final List<Read> followers = new ArrayList<>();

        @Nullable
        Footprint footprint;

        Read(Call call, Consumer<Result> then) {
            this.call = call;
            this.then = then;
        }

        void queue() {
            queue.add(call, result -> {
                footprint = result.footprint();
                followers.clear();
                open = followers;
                then.accept(result);
            });
        }
    }

    private final DevChain chain;
    private final Map<Name, Part> parts = new HashMap<>();
    private Reads queue;
    private List<Read> open = new ArrayList<>();
    private Observation seen = new Observation();

    Parts(DevChain chain) {
        this.chain = chain;
        queue = chain.reads();
    }

    /** Every part is then read anew. */
    void forget() {
        parts.clear();
        queue = chain.reads();
        seen = new Observation();
    }

    /** Queues the reads of a part that are out of date. It is listed anew whenever what is given differs. */
    void part(String kind, long index, Object given, Runnable list) {
        Name name = new Name(kind, index);
        Part last = parts.get(name);
        if (last != null && last.given.equals(given)) {
            last.refresh();
        } else {
            Part part = new Part(given);
            parts.put(name, part);
            open = part.reads;
            list.run();
        }
    }

    /** Queues those that are out of date, and collects the footprints of the others. Tells whether all were current. */
    private static boolean refreshAll(List<Read> reads, List<Footprint> current) {
        boolean all = true;
        for (Read read : reads) {
            if (read.footprint != null && read.footprint.holds()) {
                current.add(read.footprint);
                all &= refreshAll(read.followers, current);
            } else {
                read.queue();
                all = false;
            }
        }
        return all;
    }

    /** Queues a read for the part that is being listed, or to follow the read whose result is being handled. */
    void add(Call call, Consumer<Result> then) {
        Read read = new Read(call, then);
        open.add(read);
        read.queue();
    }

    /** Null for an absent key. */
    void put(Key key, @Nullable Value value) {
        seen.put(key, value);
    }

    void run() {
        queue.run();
    }

    /** Makes the queued reads, and gives all that was put since last time. */
    Observation changes() {
        run();
        Observation changes = seen;
        seen = new Observation();
        return changes;
    }
}
