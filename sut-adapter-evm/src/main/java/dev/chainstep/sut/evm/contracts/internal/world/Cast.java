package dev.chainstep.sut.evm.contracts.internal.world;

import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.chain.Instance;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import io.vavr.collection.Vector;
import java.math.BigInteger;
import java.util.List;

/** A roster, with its addresses listed as often as an argument should be each. */
record Cast(Roster roster, List<BigInteger> mostlySenders, List<BigInteger> mostlyContracts) {
    static final Cast SENDERS = of(Roster.SENDERS);

    private static final int MOST_CONTRACTS = 16;

    static Cast of(Roster roster) {
        Vector<BigInteger> senders = Vector.ofAll(Senders.ADDRESSES.keySet()).map(roster::addressOf);
        Vector<BigInteger> contracts = roster.instances()
                .take(MOST_CONTRACTS)
                .map(each -> each.address().toBigInteger());
        Vector<BigInteger> all = senders.appendAll(contracts).append(BigInteger.ZERO);
        return new Cast(
                roster,
                List.copyOf(all.appendAll(senders).appendAll(contracts.take(2)).asJava()),
                List.copyOf(all.appendAll(contracts)
                        .appendAll(contracts)
                        .appendAll(contracts)
                        .asJava()));
    }

    /** Its kind; empty if it is no contract. */
    String contractOf(Party party) {
        return roster.instances()
                .find(each -> each.party().equals(party))
                .map(Instance::contract)
                .getOrElse("");
    }
}
