package dev.chainstep.properties.unit;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Driver.Crash;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A broken property.
 *
 * @param where the crash points and restarts, or the two shard counts
 * @param crashes those that lead to it, after a start with {@code shards}
 * @param fixture the JSON of the fixture, which is shrunk for the first failure of a summary
 * @param file where that fixture was saved
 */
public record UnitFailure(
        UnitProperty property,
        String where,
        int shards,
        List<Crash> crashes,
        List<Difference> differences,
        Value fixture,
        Optional<Path> file) {
    /** An entity that is not as it should be. A null value is an absent key. */
    public record Difference(
            String store,
            Key key,
            @Nullable Value expected,
            @Nullable Value found) {}

    static UnitFailure of(Violation violation, Value fixture, Optional<Path> file) {
        History history = violation.history();
        return new UnitFailure(
                violation.property(),
                violation.where(),
                history.shards(),
                history.crashes().asJava(),
                violation.differences(),
                fixture,
                file);
    }
}
