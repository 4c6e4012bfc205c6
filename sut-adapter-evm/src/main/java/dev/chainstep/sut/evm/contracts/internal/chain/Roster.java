package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import io.vavr.collection.HashMap;
import io.vavr.collection.Map;
import io.vavr.collection.Vector;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Who is on a chain at one time. It is immutable. */
public final class Roster implements Party.Directory {
    public static final Roster SENDERS = new Roster(
            Vector.empty(),
            HashMap.empty(),
            HashMap.ofAll(Senders.ADDRESSES),
            HashMap.ofAll(Senders.ADDRESSES.inverse()));

    private final Vector<Instance> instances;
    private final Map<String, Vector<Instance>> byContract;
    private final Map<Party, Word> addresses;
    private final Map<Word, Party> parties;

    /** An operation names a contract that has not been created. */
    public static final class Absent extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Absent(Party party) {
            super("there is no " + party, null, false, false);
        }
    }

    private Roster(
            Vector<Instance> instances,
            Map<String, Vector<Instance>> byContract,
            Map<Party, Word> addresses,
            Map<Word, Party> parties) {
        this.instances = instances;
        this.byContract = byContract;
        this.addresses = addresses;
        this.parties = parties;
    }

    /** An address keeps the name of its first kind. */
    Roster with(String contract, Word address) {
        if (of(contract).exists(each -> each.address().equals(address))) {
            return this;
        }
        Instance instance = new Instance(contract, of(contract).size() + 1, address);
        return new Roster(
                instances.append(instance),
                byContract.put(contract, of(contract).append(instance)),
                addresses.put(instance.party(), address),
                parties.containsKey(address) ? parties : parties.put(address, instance.party()));
    }

    public Vector<Instance> instances() {
        return instances;
    }

    public Vector<Instance> of(String contract) {
        return byContract.getOrElse(contract, Vector.empty());
    }

    public @Nullable Party known(Word address) {
        return parties.getOrElse(address, null);
    }

    public Word wordOf(Party party) {
        return party.isHex() ? Word.of(party.number()) : addresses.get(party).getOrElseThrow(() -> new Absent(party));
    }

    @Override
    public BigInteger addressOf(Party party) {
        return wordOf(party).toBigInteger();
    }

    @Override
    public Party partyAt(BigInteger address) {
        return parties.get(Word.of(address)).getOrElse(() -> Party.at(address));
    }
}
