package dev.chainstep.model;

import dev.chainstep.model.Value.WrongValueException;

/** An identifier of 0 or more with a type of its own. The shrinker drops and renames entities by type and value. */
public interface Id extends Scalar {
    long value();

    /** For the constructor of an id, so that a negative one is refused where it is made. */
    static void check(long value) {
        if (value < 0) {
            throw new WrongValueException("an id of 0 or more", Value.from(value));
        }
    }
}
