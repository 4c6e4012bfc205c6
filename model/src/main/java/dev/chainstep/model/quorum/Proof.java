package dev.chainstep.model.quorum;

/** What an operator shows to prove that it holds its secret key. */
public enum Proof {
    VALID,
    FORGED
}
