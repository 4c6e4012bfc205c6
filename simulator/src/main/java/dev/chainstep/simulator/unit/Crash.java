package dev.chainstep.simulator.unit;

/** A crash, and the shard count that is configured from the restart on. */
public record Crash(CrashPoint point, int restartShards) {}
