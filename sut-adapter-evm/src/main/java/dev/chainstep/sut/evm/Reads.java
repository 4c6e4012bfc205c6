package dev.chainstep.sut.evm;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** View calls that go to the node together. A callback may add calls that needed its result; they form the next batch. */
public final class Reads {
    private static final int LONGEST_BATCH = 400;

    private record Read(Call call, Consumer<Result> then) {}

    private final DevChain chain;
    private List<Read> waiting = new ArrayList<>();

    Reads(DevChain chain) {
        this.chain = chain;
    }

    public void add(Call call, Consumer<Result> then) {
        waiting.add(new Read(call, then));
    }

    /** Runs the calls, and those that their callbacks add, until none is left. */
    public void run() {
        while (!waiting.isEmpty()) {
            List<Read> round = waiting;
            waiting = new ArrayList<>();
            for (List<Read> batch : Lists.partition(round, LONGEST_BATCH)) {
                List<Result> results = chain.readAll(Lists.transform(batch, Read::call));
                for (int i = 0; i < batch.size(); i++) {
                    batch.get(i).then.accept(results.get(i));
                }
            }
        }
    }
}
