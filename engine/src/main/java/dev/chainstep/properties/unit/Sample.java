package dev.chainstep.properties.unit;

import dev.chainstep.model.Value;
import java.util.function.BiFunction;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/**
 * A fixture and the unit that it is for.
 *
 * @param json what it is shown, saved and shrunk as
 * @param drawn how a generator made it, if one did
 */
record Sample(
        Value json,
        BiFunction<Settings, Value, Rig> rigs,
        @Nullable Shrinkable<Sample> drawn) {
    Sample(Value json, BiFunction<Settings, Value, Rig> rigs) {
        this(json, rigs, null);
    }

    static Sample of(Shrinkable<Sample> drawn) {
        Sample sample = drawn.value();
        return new Sample(sample.json, sample.rigs, drawn);
    }

    Sample reducedTo(Value smaller) {
        return new Sample(smaller, rigs);
    }
}
