package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.Lovelace;

/** Where the money went when an epoch closed. */
public record EpochEnd(
        Lovelace paid,
        Lovelace unspendable,
        Lovelace returned,
        Lovelace mirs,
        Lovelace refunded,
        Lovelace unclaimed,
        Lovelace withdrawn) {}
