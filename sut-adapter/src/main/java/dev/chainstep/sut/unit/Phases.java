package dev.chainstep.sut.unit;

import com.google.common.collect.ImmutableList;

/** The names of the phases of a lifecycle. */
public final class Phases {
    public static final String INITIALIZE = "initialize";
    public static final String LOAD = "load";
    public static final String COMPUTE = "compute";
    public static final String COMMIT_STATE = "commitState";
    public static final String COMMIT_ARCHIVE = "commitArchive";
    public static final String FINALIZE = "finalize";

    /** What runs for each shard, unless a unit declares otherwise. */
    public static final ImmutableList<String> PER_SHARD = ImmutableList.of(LOAD, COMPUTE, COMMIT_STATE, COMMIT_ARCHIVE);

    private Phases() {}
}
