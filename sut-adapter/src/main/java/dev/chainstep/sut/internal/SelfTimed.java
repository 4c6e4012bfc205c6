package dev.chainstep.sut.internal;

/** A SUT that enforces the step timeout itself, by throwing {@link SutFailure}, and can start anew after a hang. */
public interface SelfTimed {}
