package dev.chainstep.sut.evm.quorum;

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

    private record Part(Object given, List<Read> reads) {}

    private final class Read {
        final Call call;
        final Consumer<Result> then;

        /** The reads that were added when its result was handled. */
        final List<Read> followers = new ArrayList<>();

        @Nullable
        Result last;

        Read(Call call, Consumer<Result> then) {
            this.call = call;
            this.then = then;
        }

        void refresh() {
            if (last != null && last.isCurrent()) {
                refreshAll(followers);
                return;
            }
            queue.add(call, result -> {
                last = result;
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
            refreshAll(last.reads);
        } else {
            open = new ArrayList<>();
            parts.put(name, new Part(given, open));
            list.run();
        }
    }

    private static void refreshAll(List<Read> reads) {
        for (int i = 0; i < reads.size(); i++) {
            reads.get(i).refresh();
        }
    }

    /** Queues a read for the part that is being listed, or to follow the read whose result is being handled. */
    void add(Call call, Consumer<Result> then) {
        Read read = new Read(call, then);
        open.add(read);
        read.refresh();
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
