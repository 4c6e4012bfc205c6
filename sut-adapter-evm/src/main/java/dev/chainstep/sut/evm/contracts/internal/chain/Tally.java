package dev.chainstep.sut.evm.contracts.internal.chain;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What all threads of one run did with a project's contracts. */
public final class Tally {
    public enum Count {
        CALLED,
        ACCEPTED,
        OUT_OF_GAS
    }

    private static final int COUNTS = Count.values().length;

    private final boolean[][] blocksRun;
    private final AtomicLongArray counts;
    private final Set<String> notes = new ConcurrentSkipListSet<>();

    public Tally(Project project) {
        blocksRun = project.codes().stream()
                .map(compiled -> new boolean[compiled.bytecode().length()])
                .toArray(boolean[][]::new);
        counts = new AtomicLongArray(COUNTS * project.endpoints().size());
    }

    /** True at the first byte of each run of instructions that was entered. */
    public boolean[] blocksRun(Compiled compiled) {
        return blocksRun[compiled.index()];
    }

    void add(Endpoint endpoint, Effect effect) {
        int first = COUNTS * endpoint.index();
        counts.incrementAndGet(first + Count.CALLED.ordinal());
        if (effect.ok() || effect.ranOutOfGas()) {
            counts.incrementAndGet(first + (effect.ok() ? Count.ACCEPTED : Count.OUT_OF_GAS).ordinal());
        }
    }

    public long count(Endpoint endpoint, Count count) {
        return counts.get(COUNTS * endpoint.index() + count.ordinal());
    }

    /** For another run. */
    public void clear() {
        Stream.of(blocksRun).forEach(blocks -> Arrays.fill(blocks, false));
        IntStream.range(0, counts.length()).forEach(i -> counts.set(i, 0));
        notes.clear();
    }

    void note(String unchecked) {
        notes.add(unchecked);
    }

    /** What was met and could not be checked. */
    public Set<String> notes() {
        return notes;
    }
}
