package dev.chainstep.cli;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how long and how widely to search. */
final class SearchOptions {
    private static final Pattern SHARD = Pattern.compile("(\\d{1,6})/(\\d{1,6})");
    private static final int MOST_THREADS = 1024;

    @Option(names = "--seed", paramLabel = "N", description = "Decides every trace; random and printed by default.")
    private @Nullable Long seed;

    @Option(
            names = "--traces",
            paramLabel = "N",
            description = "How many traces of each system. Alone, it leaves time unlimited.")
    private @Nullable Long traces;

    @Option(
            names = "--time",
            paramLabel = "TIME",
            description = "How long to search, such as 30s. Alone, it leaves traces unlimited.")
    private @Nullable Duration time;

    @Option(names = "--steps", paramLabel = "N", description = "The longest trace.")
    private @Nullable Integer steps;

    @Option(
            names = "--actions",
            paramLabel = "SOURCE",
            description = "Where operations come from: derived, written or both. Default: written, if there are any.")
    private @Nullable String actions;

    @Option(
            names = "--explore",
            paramLabel = "N",
            description = "The most model steps to search for each step of the SUT; 0 is plain random testing.")
    private @Nullable Integer explore;

    @Option(
            names = "--corpus",
            paramLabel = "DIR",
            description = "Start from the traces there, and add the best new ones.")
    private @Nullable Path corpus;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Default: one for each core with an isolated SUT. With exec:, one process each.")
    private @Nullable Integer threads;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Take part I (from 1) of a run that is spread over N machines. Needs --seed.")
    private @Nullable String shard;

    boolean askedForThreads() {
        return threads != null && threads > 1;
    }

    /**
     * With neither budget given, both defaults apply.
     *
     * @param parts how many searches share the time
     */
    RunOptions applyTo(RunOptions given, int parts, long defaultTraces, Duration defaultTime) {
        try {
            RunOptions options = seed == null ? given : given.withSeed(seed);
            boolean unset = traces == null && time == null;
            options = traces != null || unset
                    ? options.withTraces(Objects.requireNonNullElse(traces, defaultTraces))
                    : options;
            options = time != null || unset
                    ? options.withTime(
                            Objects.requireNonNullElse(time, defaultTime).dividedBy(parts))
                    : options;
            checkArgument(time == null || !time.isZero(), "time must be more than 0");
            checkArgument(threads == null || threads <= MOST_THREADS, "threads must be at most %s", MOST_THREADS);
            options = steps == null ? options : options.withLongestTrace(steps);
            options = actions == null ? options : options.withActions(sourceNamed(actions));
            options = explore == null ? options : options.withExplore(explore);
            options = corpus == null ? options : options.withCorpus(corpus);
            options = threads == null ? options : options.withThreads(threads);
            return shard == null ? options : sharded(options, shard);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("--" + e.getMessage(), e);
        }
    }

    private static RunOptions.Actions sourceNamed(String name) {
        return Names.find(
                "value of --actions",
                name,
                List.of(RunOptions.Actions.values()),
                source -> Ascii.toLowerCase(source.name()));
    }

    private RunOptions sharded(RunOptions options, String part) {
        Matcher found = SHARD.matcher(part);
        checkArgument(found.matches(), "shard must be I/N, such as 1/4, not %s", part);
        checkArgument(seed != null, "shard needs --seed, the same on every machine");
        return options.withShard(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2)));
    }
}
