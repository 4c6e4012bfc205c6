package dev.chainstep.properties.invariant;

/** A property that a step broke: its id, what it demands, and what was wrong here. */
public record Breach(String property, String statement, String message) {}
