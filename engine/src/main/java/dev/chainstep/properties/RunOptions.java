package dev.chainstep.properties;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;

/** The seed, the budget and the output of a run. It is an immutable value. */
public final class RunOptions {
    private static final long DEFAULT_TRACES = 1000;

    /** Where the operations come from. */
    public enum Actions {
        /** From the operations' types alone. The suite's Actions, opening and scenarios are left out. */
        DERIVED,
        WRITTEN,
        BOTH
    }

    private long seed = ThreadLocalRandom.current().nextLong(1_000_000_000);
    private OptionalLong traces = OptionalLong.empty();
    private Optional<Duration> time = Optional.empty();
    private OptionalInt longestTrace = OptionalInt.empty();
    private Optional<Actions> actions = Optional.empty();
    private OptionalInt explore = OptionalInt.empty();
    private Optional<Path> corpus = Optional.empty();
    private int threads = Runtime.getRuntime().availableProcessors();
    private int shard = 1;
    private int shards = 1;
    private boolean keepGoing;
    private boolean sutIsDefault;
    private Duration stepTimeout = Duration.ofSeconds(10);
    private Duration shrinkTime = Duration.ofSeconds(60);
    private Optional<Path> out = Optional.of(Path.of("chainstep-out"));
    private Optional<Recorder> recorder = Optional.empty();
    private Optional<Function<Path, String>> replayCommand = Optional.empty();
    private Progress progress = new Progress();

    private RunOptions() {}

    /** A random seed, or the one in the system property {@code chainstep.seed}, and 1,000 traces. */
    public static RunOptions defaults() {
        RunOptions options = new RunOptions();
        return options.withSeed(Long.getLong("chainstep.seed", options.seed));
    }

    public RunOptions withSeed(long value) {
        return with(copy -> copy.seed = value);
    }

    public RunOptions withTraces(long count) {
        checkArgument(count > 0, "traces must be 1 or more");
        return with(copy -> copy.traces = OptionalLong.of(count));
    }

    /** How long to search. Unless a number of traces is given too, that is then unlimited. */
    public RunOptions withTime(Duration budget) {
        return with(copy -> copy.time = Optional.of(budget));
    }

    /** The length of a trace, with its opening and scenario. */
    public RunOptions withLongestTrace(int steps) {
        checkArgument(steps > 0, "steps must be 1 or more");
        return with(copy -> copy.longestTrace = OptionalInt.of(steps));
    }

    /** By default the suite's own, or derived ones if it has none. */
    public RunOptions withActions(Actions source) {
        return with(copy -> copy.actions = Optional.of(source));
    }

    /** How many model steps the search may spend for each step of the SUT; 0 is plain random testing. */
    public RunOptions withExplore(int modelSteps) {
        checkArgument(modelSteps >= 0, "explore must be 0 or more");
        return with(copy -> copy.explore = OptionalInt.of(modelSteps));
    }

    /** A folder of traces from which the search starts, and to which it adds those that reach something new. */
    public RunOptions withCorpus(Path folder) {
        return with(copy -> copy.corpus = Optional.of(folder));
    }

    /** One for each core by default. Only a SUT whose instances are isolated gets more than one. */
    public RunOptions withThreads(int count) {
        checkArgument(count > 0, "threads must be 1 or more");
        return with(copy -> copy.threads = count);
    }

    /** Takes one part, counted from 1, of a run that is spread over machines. */
    public RunOptions withShard(int index, int count) {
        checkArgument(1 <= index && index <= count, "shard must be I/N with I from 1 to N");
        return with(copy -> {
            copy.shard = index;
            copy.shards = count;
        });
    }

    /** Goes on after a failure, and collects the distinct ones. */
    public RunOptions keepingGoing() {
        return with(copy -> copy.keepGoing = true);
    }

    /** Says that the user named no SUT, so that a failure which another one showed cannot pass on the suite's own. */
    public RunOptions onDefaultSut() {
        return with(copy -> copy.sutIsDefault = true);
    }

    public RunOptions withStepTimeout(Duration timeout) {
        return with(copy -> copy.stepTimeout = timeout);
    }

    public RunOptions withShrinkTime(Duration budget) {
        return with(copy -> copy.shrinkTime = budget);
    }

    /** Where failures are saved; {@code chainstep-out} by default. */
    public RunOptions withOut(Path folder) {
        return with(copy -> copy.out = Optional.of(folder));
    }

    public RunOptions withoutSaving() {
        return with(copy -> copy.out = Optional.empty());
    }

    /** Writes what the SUT did in every trace. The caller closes the recorder. */
    public RunOptions withRecorder(Recorder target) {
        return with(copy -> copy.recorder = Optional.of(target));
    }

    /** How a report says that a file is replayed. */
    public RunOptions withReplayCommand(Function<Path, String> command) {
        return with(copy -> copy.replayCommand = Optional.of(command));
    }

    /** Lets another thread watch the run, and stop it. */
    public RunOptions withProgress(Progress watcher) {
        return with(copy -> copy.progress = watcher);
    }

    public long seed() {
        return seed;
    }

    /** Empty if only time limits the run. */
    public OptionalLong traces() {
        return traces.isEmpty() && time.isEmpty() ? OptionalLong.of(DEFAULT_TRACES) : traces;
    }

    public Optional<Duration> time() {
        return time;
    }

    public OptionalInt longestTrace() {
        return longestTrace;
    }

    public Optional<Actions> actions() {
        return actions;
    }

    /** Empty if the search chooses. */
    public OptionalInt explore() {
        return explore;
    }

    public Optional<Path> corpus() {
        return corpus;
    }

    public int threads() {
        return threads;
    }

    public int shard() {
        return shard;
    }

    public int shards() {
        return shards;
    }

    public boolean keepGoing() {
        return keepGoing;
    }

    public boolean sutIsDefault() {
        return sutIsDefault;
    }

    public Duration stepTimeout() {
        return stepTimeout;
    }

    public Duration shrinkTime() {
        return shrinkTime;
    }

    public Optional<Path> out() {
        return out;
    }

    public Optional<Recorder> recorder() {
        return recorder;
    }

    public Optional<Function<Path, String>> replayCommand() {
        return replayCommand;
    }

    public Progress progress() {
        return progress;
    }

    private RunOptions with(Consumer<RunOptions> change) {
        RunOptions copy = new RunOptions();
        copy.seed = seed;
        copy.traces = traces;
        copy.time = time;
        copy.longestTrace = longestTrace;
        copy.actions = actions;
        copy.explore = explore;
        copy.corpus = corpus;
        copy.threads = threads;
        copy.shard = shard;
        copy.shards = shards;
        copy.keepGoing = keepGoing;
        copy.sutIsDefault = sutIsDefault;
        copy.stepTimeout = stepTimeout;
        copy.shrinkTime = shrinkTime;
        copy.out = out;
        copy.recorder = recorder;
        copy.replayCommand = replayCommand;
        copy.progress = progress;
        change.accept(copy);
        return copy;
    }
}
