package dev.chainstep.model.update;

/** Each role has a stake distribution of its own. */
public enum Role {
    SIP,
    IMPL,
    ENDORSER
}
