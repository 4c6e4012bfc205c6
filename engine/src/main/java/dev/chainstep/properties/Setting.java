package dev.chainstep.properties;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import java.util.List;

/** A set-up choice that each trace draws once, and that {@code --set name=a,b} narrows to some of its values. */
public record Setting(String name, ImmutableList<String> values) {
    /** A value that is listed more than once is drawn more often. */
    public static Setting of(String name, String... values) {
        return new Setting(name, ImmutableList.copyOf(values));
    }

    /** The values that a pin such as {@code "one,two"} names; empty unless all of them are this setting's. */
    public List<String> valuesIn(String pin) {
        List<String> named = Splitter.on(',').trimResults().splitToList(pin);
        return values.containsAll(named) ? named : List.of();
    }
}
