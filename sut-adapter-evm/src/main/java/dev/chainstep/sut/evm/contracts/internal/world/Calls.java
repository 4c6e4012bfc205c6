package dev.chainstep.sut.evm.contracts.internal.world;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What calls of a project's contracts are made of: its functions and senders, and the domain of each argument. */
final class Calls {
    static final String ADDRESSES = "address";
    static final BigInteger LAST_ADDRESS = mostOf(20);

    private static final int MOST_ITEMS = 63;
    private static final int MOST_RAW_BYTES = 255;
    private static final List<BigInteger> BYTE_LENGTHS =
            IntStream.of(0, 0, 4, 20, 32, 64, 65).mapToObj(BigInteger::valueOf).toList();

    private static final List<BigInteger> DATES = LongStream.of(1, 3_600, 86_400, 604_800, 2_592_000, 31_536_000)
            .mapToObj(seconds -> BigInteger.valueOf(Testbed.FIRST_SECOND + seconds))
            .toList();

    /** Few functions take ether, and few callers have any. */
    private static final List<BigInteger> MOSTLY_NO_ETHER =
            List.of(ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ONE, BigInteger.TEN.pow(18));

    final Constants constants;
    final Copies copies;

    /** The functions that are no views. */
    final List<Endpoint> transactions;

    final Slot top = new Slot("", "", AbiType.Struct.EMPTY);
    final Slot callback = new Slot("callback", "", AbiType.Struct.EMPTY);

    private final Scope scope;
    private final ImmutableListMultimap<String, Endpoint> transactionsByContract;
    private final Domain sender;
    private final BitSet wasAccepted = new BitSet();
    private final Map<String, List<BigInteger>> locked = new ConcurrentHashMap<>();

    Calls(Scope scope) {
        this(scope, new Constants(scope.project()), new Copies(scope.project().endpoints()));
    }

    private Calls(Scope scope, Constants constants, Copies copies) {
        this.scope = scope;
        this.constants = constants;
        this.copies = copies;
        transactions = scope.endpoints().stream()
                .filter(each -> !each.member().isView())
                .toList();
        transactionsByContract = Multimaps.index(transactions, Endpoint::contract);
        List<BigInteger> senders =
                scope.senders().stream().map(Roster.SENDERS::addressOf).toList();
        sender = Domain.of("from", ADDRESSES, Kind.TOKEN, senders.get(0), senders.get(senders.size() - 1))
                .favouring(senders);
    }

    /** For another thread. */
    Calls another() {
        return new Calls(scope, constants, copies);
    }

    /** Any thread may call this one. */
    Deployment deployment(Choices choices) {
        Member constructor = scope.project().main().abi().constructor();
        Slot slot = new Slot("", "", constructor.inputs());
        Drawing drawing = new Drawing(this, choices, Cast.SENDERS, Memory.EMPTY);
        return scope.project()
                .deployment(
                        drawing.parts(slot, constructor.inputs().fields().size()), drawing.ether(constructor, slot));
    }

    List<Endpoint> transactionsOf(String contract) {
        return transactionsByContract.get(contract);
    }

    void noteAccepted(Endpoint endpoint) {
        if (!wasAccepted.get(endpoint.index())) {
            wasAccepted.set(endpoint.index());
            locked.remove(endpoint.contract());
        }
    }

    /** The places of a contract's functions that no sender has got through. Those are most likely meant to be encoded. */
    List<BigInteger> lockedIn(String contract) {
        return locked.computeIfAbsent(
                contract,
                same -> IntStream.range(0, transactionsOf(contract).size())
                        .filter(i ->
                                !wasAccepted.get(transactionsOf(contract).get(i).index()))
                        .mapToObj(BigInteger::valueOf)
                        .toList());
    }

    Party sender(Choices choices) {
        return scope.senders().get(Math.max(0, sender.favourites().indexOf(choices.draw(sender))));
    }

    Domain etherAt(Slot place) {
        return Domain.of(place.path + "$", "value", Kind.AMOUNT, ZERO, Senders.WEALTH)
                .favouring(constants.amounts);
    }

    Domain bytesAt(String name, String pool, int length) {
        return Domain.of(name, pool, Kind.AMOUNT, ZERO, mostOf(length)).favouring(constants.amounts);
    }

    /** Of a value, or of the length of one that has parts. */
    Domain domainOf(Slot slot) {
        if (slot.type instanceof AbiType.Int number) {
            return numbersAt(slot, number);
        } else if (slot.type instanceof AbiType.Binary bytes && bytes.length() != AbiType.DYNAMIC) {
            return bytesAt(slot.path, slot.pool, bytes.length()).favouring(constants.hashes);
        } else if (slot.type instanceof AbiType.Binary) {
            return Domain.of(slot.path, slot.pool, Kind.AMOUNT, ZERO, BigInteger.valueOf(MOST_RAW_BYTES))
                    .favouring(BYTE_LENGTHS);
        } else if (slot.type instanceof AbiType.Array) {
            return Domain.of(slot.path, slot.pool, Kind.LENGTH, ZERO, BigInteger.valueOf(MOST_ITEMS));
        }
        return slot.type instanceof AbiType.Text
                ? Domain.of(slot.path, "text", Kind.ID, ZERO, BigInteger.valueOf(constants.texts.size() - 1L))
                        .favouring(constants.likelyTexts)
                : Domain.options(slot.path, 2);
    }

    private Domain numbersAt(Slot slot, AbiType.Int type) {
        Domain amounts = Domain.of(slot.path, slot.pool, Kind.AMOUNT, type.min(), type.max());
        if (type.isEnum()) {
            return Domain.of(slot.path, slot.pool, Kind.ID, ZERO, type.max());
        } else if (slot.pool.equals(Slot.ETHER_OF_A_CALL)) {
            return Domain.of(slot.path, slot.pool, Kind.TOKEN, ZERO, type.max()).favouring(MOSTLY_NO_ETHER);
        } else if (!slot.isNamedLikeADate()) {
            return amounts.favouring(constants.amounts);
        }
        // A contract that opens after the end of time would waste all its traces.
        BigInteger last = slot.isOfConstructor() ? type.max().min(BigInteger.valueOf(Testbed.LAST_SECOND)) : type.max();
        return amounts.favouring(DATES).usuallyWithin(type.min(), last);
    }

    private static BigInteger mostOf(int bytes) {
        return ONE.shiftLeft(Byte.SIZE * bytes).subtract(ONE);
    }
}
