package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.AccountId;
import dev.chainstep.model.boundary.Lovelace;

/** A proposed withdrawal from the treasury. */
public record Proposal(AccountId returnTo, AccountId payTo, Lovelace amount, long expiresAfter, boolean ratified) {
    Proposal withRatified(boolean changed) {
        return new Proposal(returnTo, payTo, amount, expiresAfter, changed);
    }
}
