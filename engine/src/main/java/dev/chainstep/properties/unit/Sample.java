package dev.chainstep.properties.unit;

import dev.chainstep.model.Value;
import java.util.function.BiFunction;

/**
 * A fixture and the unit that it is for.
 *
 * @param json what it is shown, saved and shrunk as
 */
record Sample(Value json, BiFunction<Settings, Value, Rig> rigs) {
    Sample reducedTo(Value smaller) {
        return new Sample(smaller, rigs);
    }

    Rig open(Settings settings) {
        return rigs.apply(settings, json);
    }
}
