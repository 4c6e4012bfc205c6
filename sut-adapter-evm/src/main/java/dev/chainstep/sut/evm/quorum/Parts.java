package dev.chainstep.sut.evm.quorum;

import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.DevChain;
import dev.chainstep.sut.evm.Reads;
import dev.chainstep.sut.evm.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Reads an observation in parts, and leaves out each part whose views are all still current. Even a remembered view
 * costs a microsecond to ask for and decode, and a step has hundreds.
 */
final class Parts {
    private record Name(String kind, long index) {}

    private record Part(Object given, List<Result> results) {
        boolean isCurrent() {
            for (int i = 0; i < results.size(); i++) {
                if (!results.get(i).isCurrent()) {
                    return false;
                }
            }
            return true;
        }
    }

    private final DevChain chain;
    private final Map<Name, Part> parts = new HashMap<>();
    private Reads reads;
    private List<Result> open = new ArrayList<>();

    Parts(DevChain chain) {
        this.chain = chain;
        reads = chain.reads();
    }

    /** Every part is then read anew. */
    void forget() {
        parts.clear();
        reads = chain.reads();
    }

    /** Queues a part's reads, unless it is current and was last read with the same things given. */
    void part(String kind, long index, Object given, Runnable queue) {
        Name name = new Name(kind, index);
        Part last = parts.get(name);
        if (last == null || !last.given.equals(given) || !last.isCurrent()) {
            open = new ArrayList<>();
            parts.put(name, new Part(given, open));
            queue.run();
        }
    }

    /** Queues a read for the part that is being queued, or whose result is being handled. */
    void add(Call call, Consumer<Result> then) {
        List<Result> results = open;
        reads.add(call, result -> {
            results.add(result);
            open = results;
            then.accept(result);
        });
    }

    void run() {
        reads.run();
    }
}
