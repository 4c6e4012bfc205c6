package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;

/**
 * A deployed contract.
 *
 * @param contract its kind, by which its endpoints are found; a proxy is an instance of each logic behind it
 * @param number counted from 1 within its kind
 */
public record Instance(String contract, int number, Word address) {
    static Party nameOf(String contract, int number) {
        return new Party(number == 1 ? contract : contract + "#" + number);
    }

    public Party party() {
        return nameOf(contract, number);
    }
}
