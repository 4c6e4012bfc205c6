package dev.chainstep.model.quorum;

/** What an operator or the churn approver signs with. */
public enum Signature {
    VALID,
    FORGED,
    EXPIRED
}
