package dev.chainstep.model.boundary;

/** The pot that an instantaneous reward is drawn on. */
public enum MirPot {
    RESERVES,
    TREASURY
}
