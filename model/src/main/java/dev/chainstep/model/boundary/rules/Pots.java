package dev.chainstep.model.boundary.rules;

import dev.chainstep.model.boundary.Lovelace;

/**
 * The money outside accounts.
 *
 * @param floating the float: all money in unstaked outputs, which pays fees and deposits
 * @param prevFees the part of the fees that was gathered before this epoch
 */
public record Pots(
        Lovelace reserves, Lovelace treasury, Lovelace fees, Lovelace deposits, Lovelace floating, Lovelace prevFees) {
    Pots plusReserves(Lovelace amount) {
        return new Pots(reserves.plus(amount), treasury, fees, deposits, floating, prevFees);
    }

    Pots plusTreasury(Lovelace amount) {
        return new Pots(reserves, treasury.plus(amount), fees, deposits, floating, prevFees);
    }

    Pots plusFees(Lovelace amount) {
        return new Pots(reserves, treasury, fees.plus(amount), deposits, floating, prevFees);
    }

    Pots plusDeposits(Lovelace amount) {
        return new Pots(reserves, treasury, fees, deposits.plus(amount), floating, prevFees);
    }

    Pots plusFloat(Lovelace amount) {
        return new Pots(reserves, treasury, fees, deposits, floating.plus(amount), prevFees);
    }

    Pots withPrevFees(Lovelace changed) {
        return new Pots(reserves, treasury, fees, deposits, floating, changed);
    }
}
