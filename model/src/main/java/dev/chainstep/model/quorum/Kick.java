package dev.chainstep.model.quorum;

import org.jspecify.annotations.Nullable;

/** Whom a newcomer asks to displace from a quorum; a null operator is nobody. */
public record Kick(QuorumId quorum, @Nullable OperatorId operator) {}
