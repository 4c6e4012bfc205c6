package dev.chainstep.engine.internal.investigate;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.internal.json.TraceHeader;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the header of a saved failure says of it.
 *
 * @param sut the SUT that showed it; null in a file from before those were named
 */
public record SavedFailure(@Nullable String sut) {
    private static final String CLEAN_NODE = "builtin";

    /** Empty for any other trace. */
    public static Optional<SavedFailure> of(TraceHeader header) {
        return Optional.ofNullable(header.meta())
                .map(Value::asFields)
                .filter(meta -> meta.get("property") != null && meta.get("seed") != null)
                .map(meta -> new SavedFailure(Objects.toString(meta.get("sut"), null)));
    }

    Value meta(long seed, Failure failure) {
        return Value.object(ImmutableMap.of(
                "sut", Value.from(sut),
                "seed", Value.from(seed),
                "property", Value.of(failure.property()),
                "step", Value.of(failure.step()),
                "message", Value.of(failure.message())));
    }

    /** Why it means nothing that the trace passed on a SUT that nobody asked for; empty if that is its own. */
    public Optional<String> objectionToPassingOn(String other) {
        boolean isOwn = sut == null ? !other.equals(CLEAN_NODE) : sut.equals(other);
        return isOwn
                ? Optional.empty()
                : Optional.of("this failure was found on " + (sut == null ? "another SUT" : "the SUT " + sut)
                        + ", and would be run on " + other
                        + ". Give that --sut or --fault (withSut or withFaults), or ask for the"
                        + " built-in node with --sut builtin (withBuiltinSut)");
    }
}
