package dev.chainstep.properties;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A fixed flow with random parts. It is a property of its own, under its name, and takes a share of every run. Its
 * script must draw only from {@link Flow#draw()}, so that it can be run again after a shrunk prefix.
 *
 * @param prefix whether random steps come before it; the suite's opening always does
 * @param settings what it pins for its traces, as {@code --set} would
 * @param every it takes one trace in so many
 */
public record Scenario<S>(
        String name,
        String statement,
        Consumer<Flow<S>> script,
        boolean prefix,
        io.vavr.collection.Map<String, String> settings,
        int every) {
    private static final int DEFAULT_SHARE = 50;

    public static <S> Scenario<S> named(String name, String statement, Consumer<Flow<S>> script) {
        return new Scenario<>(name, statement, script, false, io.vavr.collection.LinkedHashMap.empty(), DEFAULT_SHARE);
    }

    public Scenario<S> afterAnyPrefix() {
        return new Scenario<>(name, statement, script, true, settings, every);
    }

    public Scenario<S> withSetting(String setting, String value) {
        return new Scenario<>(name, statement, script, prefix, settings.put(setting, value), every);
    }

    public Scenario<S> takingOneTraceIn(int traces) {
        checkArgument(traces > 0, "a scenario takes one trace in 1 or more");
        return new Scenario<>(name, statement, script, prefix, settings, traces);
    }

    <T> Scenario<T> through(Function<T, S> part) {
        return new Scenario<>(name, statement, flow -> script.accept(flow.through(part)), prefix, settings, every);
    }
}
