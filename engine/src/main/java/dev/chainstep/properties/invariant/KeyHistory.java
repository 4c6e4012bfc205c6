package dev.chainstep.properties.invariant;

import dev.chainstep.model.Key;
import dev.chainstep.model.Value;
import org.jspecify.annotations.Nullable;

/** The values that one key has had on the current branch, newest first. */
final class KeyHistory {
    final Key key;

    @Nullable
    Transition latest;

    /** Which pass over an observation last met this key. */
    int visit;

    /** Those that its transitions set off, once the {@link Checker} has looked them up. */
    Checker.@Nullable Due rules;

    KeyHistory(Key key) {
        this.key = key;
    }

    @Nullable
    Value value() {
        return latest == null ? null : latest.to();
    }

    /** The transition that gave the key its value at a position of the branch. */
    @Nullable
    Transition at(int position) {
        Transition found = latest;
        while (found != null && found.step().position() > position) {
            found = found.previous();
        }
        return found;
    }
}
