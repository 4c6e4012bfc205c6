package dev.chainstep.model.boundary.rules;

import org.jspecify.annotations.Nullable;

/** Something as it was at the last three epoch boundaries, newest first. Null is absence. */
public record Snapshots<T>(
        @Nullable T mark, @Nullable T set, @Nullable T go) {
    static <T> Snapshots<T> allOf(@Nullable T value) {
        return new Snapshots<>(value, value, value);
    }

    Snapshots<T> rotated(@Nullable T newMark) {
        return new Snapshots<>(newMark, mark, set);
    }
}
