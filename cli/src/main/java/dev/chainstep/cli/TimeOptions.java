package dev.chainstep.cli;

import static java.util.Objects.requireNonNullElse;

import dev.chainstep.properties.RunOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long a SUT, and shrinking, are waited for. */
final class TimeOptions {
    @Option(
            names = "--step-timeout",
            converter = Durations.Positive.class,
            paramLabel = "TIME",
            description = "When a SUT counts as hung; default 10s.")
    @Nullable
    Duration stepTimeout;

    @Option(names = "--shrink-time", paramLabel = "TIME", description = "How long shrinking may take; default 60s.")
    private @Nullable Duration shrinkTime;

    RunOptions applyTo(RunOptions options) {
        return options.withStepTimeout(requireNonNullElse(stepTimeout, options.stepTimeout()))
                .withShrinkTime(requireNonNullElse(shrinkTime, options.shrinkTime()));
    }
}
