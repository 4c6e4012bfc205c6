package dev.chainstep.model;

/** An identifier of 0 or more with a type of its own. The shrinker drops and renames entities by type and value. */
public interface Id extends Scalar {
    long value();
}
