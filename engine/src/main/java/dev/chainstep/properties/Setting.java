package dev.chainstep.properties;

import com.google.common.collect.ImmutableList;

/** A set-up choice that each trace draws once, and that {@code --set name=a,b} narrows to some of its values. */
public record Setting(String name, ImmutableList<String> values) {
    /** A value that is listed more than once is drawn more often. */
    public static Setting of(String name, String... values) {
        return new Setting(name, ImmutableList.copyOf(values));
    }
}
