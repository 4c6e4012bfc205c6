package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.Lovelace;
import dev.chainstep.model.boundary.MirPot;

/** An account's instantaneous rewards, by the pot that they are drawn on. */
public record QueuedMirs(Lovelace reserves, Lovelace treasury) {
    static final QueuedMirs NONE = new QueuedMirs(Lovelace.ZERO, Lovelace.ZERO);

    static QueuedMirs of(MirPot pot, Lovelace amount) {
        return NONE.replacing(pot, amount);
    }

    QueuedMirs replacing(MirPot pot, Lovelace amount) {
        return pot == MirPot.RESERVES ? new QueuedMirs(amount, treasury) : new QueuedMirs(reserves, amount);
    }

    QueuedMirs plus(QueuedMirs other) {
        return new QueuedMirs(reserves.plus(other.reserves), treasury.plus(other.treasury));
    }

    Lovelace total() {
        return reserves.plus(treasury);
    }
}
