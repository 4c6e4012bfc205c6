package dev.chainstep.model.boundary.rules;

/** A delegated representative, whose {@code expiry} is its last active epoch. */
public record Drep(long expiry, boolean expired) {}
