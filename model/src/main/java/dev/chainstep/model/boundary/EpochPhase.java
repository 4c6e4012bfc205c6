package dev.chainstep.model.boundary;

/** How far an epoch's work has come: RUPD is due when open, EWRAP when rewarded, and ESTART when closed. */
public enum EpochPhase {
    OPEN,
    REWARDED,
    CLOSED
}
