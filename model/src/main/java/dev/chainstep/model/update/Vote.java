package dev.chainstep.model.update;

/** A choice on a ballot. */
public enum Vote {
    FOR,
    AGAINST,
    ABSTAIN
}
