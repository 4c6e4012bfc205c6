package dev.chainstep.sut.evm.contracts.internal.world;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Bytes;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes calls and constructor arguments of the explorer's choices. */
public final class Calls {
    static final String ADDRESSES = "address";

    private static final BigInteger LAST_ADDRESS = ONE.shiftLeft(160).subtract(ONE);

    /** The precompiles are below it. */
    private static final int BITS_OF_AN_ADDRESS = 16;

    private static final int MOST_ITEMS = 63;
    private static final int MOST_NESTED_CALLS = 2;
    private static final List<String> TEXTS =
            List.of("", "a", "b", "Chainstep", "größer", "x".repeat(33), "x".repeat(300));
    private static final List<BigInteger> BYTE_LENGTHS =
            IntStream.of(0, 0, 4, 20, 32, 64, 65).mapToObj(BigInteger::valueOf).toList();

    private final Scope scope;
    private final Constants constants;
    private final Copies copies;
    private final List<Endpoint> transactions;
    private final ImmutableListMultimap<String, Endpoint> transactionsByContract;
    private final Domain sender;
    private final Domain ether;
    private final Domain callbackEther;
    private final Slot top = new Slot("", "", AbiType.Struct.EMPTY);
    private final Slot callback = new Slot("callback", "", AbiType.Struct.EMPTY);
    private final Slot constructor;

    public Calls(Scope scope) {
        this(scope, new Constants(scope.project()), new Copies(scope.project().endpoints()));
    }

    Calls(Scope scope, Constants constants, Copies copies) {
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
        ether = Domain.of("value", "value", Kind.AMOUNT, ZERO, Senders.WEALTH).favouring(constants.amounts);
        callbackEther = Domain.of("callback value", "value", Kind.AMOUNT, ZERO, Senders.WEALTH)
                .favouring(constants.amounts);
        constructor =
                new Slot("", "", scope.project().main().abi().constructor().inputs());
    }

    /** Those that are no views. */
    List<Endpoint> transactions() {
        return transactions;
    }

    public Deployment deployment(Choices choices) {
        Member member = scope.project().main().abi().constructor();
        List<Object> arguments = new Drawing(choices, Cast.of(Roster.SENDERS), Memory.EMPTY)
                .parts(constructor, member.inputs().fields().size());
        return scope.project().deployment(arguments, member.isPayable() ? choices.draw(ether) : ZERO);
    }

    /** The cast must have a contract with this function. */
    Invocation call(Endpoint endpoint, Choices choices, Cast cast, Memory memory) {
        BigInteger address = choices.draw(sender);
        Party from = scope.senders().get(Math.max(0, sender.favourites().indexOf(address)));
        return new Drawing(choices, cast, memory).call(endpoint, from, top, ether);
    }

    Invocation callback(Endpoint endpoint, Choices choices, Cast cast, Memory memory) {
        return new Drawing(choices, cast, memory).call(endpoint, Senders.MALLORY, callback, callbackEther);
    }

    private Domain domainOf(Slot slot) {
        if (slot.type instanceof AbiType.Int number) {
            return number.isEnum()
                    ? Domain.of(slot.path, slot.pool, Kind.ID, ZERO, number.max())
                    : Domain.of(slot.path, slot.pool, Kind.AMOUNT, number.min(), number.max())
                            .favouring(constants.amounts);
        } else if (slot.type instanceof AbiType.Binary bytes && bytes.length() != AbiType.DYNAMIC) {
            return Domain.of(slot.path, slot.pool, Kind.AMOUNT, ZERO, mostOf(bytes.length()))
                    .favouring(constants.hashes);
        } else if (slot.type instanceof AbiType.Binary) {
            return Domain.of(slot.path, slot.pool, Kind.AMOUNT, ZERO, BigInteger.valueOf(255))
                    .favouring(BYTE_LENGTHS);
        } else if (slot.type instanceof AbiType.Array) {
            return Domain.of(slot.path, slot.pool, Kind.LENGTH, ZERO, BigInteger.valueOf(MOST_ITEMS));
        }
        return slot.type instanceof AbiType.Text
                ? Domain.of(slot.path, "text", Kind.ID, ZERO, BigInteger.valueOf(TEXTS.size() - 1L))
                : Domain.options(slot.path, 2);
    }

    private static BigInteger mostOf(int bytes) {
        return ONE.shiftLeft(Byte.SIZE * bytes).subtract(ONE);
    }

    /** The making of one call. */
    private final class Drawing {
        private final Choices choices;
        private final Cast cast;
        private final Memory memory;

        /** Those among the arguments that no encoded call has gone to yet. */
        private List<Party> addressees = new ArrayList<>();

        private String contract = "";
        private int nesting;
        private int items;

        Drawing(Choices choices, Cast cast, Memory memory) {
            this.choices = choices;
            this.cast = cast;
            this.memory = memory;
        }

        Invocation call(Endpoint endpoint, Party from, Slot place, Domain wei) {
            Slot slot = place.argumentsOf(endpoint);
            int count = cast.roster().of(endpoint.contract()).size();
            int instance = count == 1
                    ? 1
                    : 1
                            + choices.draw(Domain.of(
                                            slot.path,
                                            endpoint.contract(),
                                            Kind.ID,
                                            ZERO,
                                            BigInteger.valueOf(count - 1L)))
                                    .intValue();
            List<Object> arguments = arguments(endpoint, slot);
            return new Invocation(
                    endpoint,
                    instance,
                    from,
                    endpoint.member().isPayable() ? choices.draw(wei) : ZERO,
                    arguments,
                    null);
        }

        private List<Object> arguments(Endpoint endpoint, Slot slot) {
            contract = endpoint.contract();
            List<Invocation> earlier = memory.calls().isEmpty()
                    ? List.of()
                    : memory.calls().stream()
                            .filter(call -> copies.fits(endpoint, call.endpoint()))
                            .toList();
            Invocation giver = recall(slot, earlier, index -> true);
            Object[] arguments = new Object[endpoint.member().inputs().fields().size()];
            for (int i = 0; i < arguments.length; i++) {
                Object copied = giver == null ? null : copies.argument(endpoint, i, giver);
                arguments[i] = copied != null ? copied : value(slot.part(i));
            }
            return ImmutableList.copyOf(arguments);
        }

        /** One of the things that the trace has shown, mostly a likely one; or null, for a new value. */
        private <T> @Nullable T recall(Slot slot, List<T> known, IntPredicate isLikely) {
            if (known.isEmpty()) {
                return null;
            }
            List<BigInteger> likely = new ArrayList<>();
            for (int i = 0; i < known.size(); i++) {
                if (isLikely.test(i)) {
                    likely.add(BigInteger.valueOf(i + 1L));
                }
            }
            int chosen = choices.draw(Domain.options(slot.source, known.size() + 1)
                            .favouring(likely.isEmpty() ? List.of(ZERO) : likely))
                    .intValue();
            return chosen == 0 ? null : known.get(chosen - 1);
        }

        List<Object> parts(Slot slot, int count) {
            ImmutableList.Builder<Object> parts = ImmutableList.builderWithExpectedSize(count);
            for (int i = 0; i < count; i++) {
                parts.add(value(slot.part(i)));
            }
            return parts.build();
        }

        private Object value(Slot slot) {
            if (slot.type instanceof AbiType.Int number) {
                return number.bits() == Word.BITS && !number.signed() ? word(slot, false) : draw(slot);
            } else if (slot.type instanceof AbiType.Account account) {
                return party(slot, account);
            } else if (slot.type instanceof AbiType.Binary bytes) {
                return bytes.length() == AbiType.DYNAMIC
                        ? bytes(slot)
                        : Bytes.of(bytes.length() == Word.BYTES ? word(slot, true) : draw(slot), bytes.length());
            } else if (slot.type instanceof AbiType.Array array) {
                // Arrays within arrays would otherwise multiply.
                int length = array.length() == AbiType.DYNAMIC
                        ? Math.min(draw(slot).intValue(), Math.max(0, 4 * MOST_ITEMS - items))
                        : array.length();
                items += length;
                return parts(slot, length);
            } else if (slot.type instanceof AbiType.Struct struct) {
                return parts(slot, struct.fields().size());
            }
            return slot.type instanceof AbiType.Text
                    ? TEXTS.get(draw(slot).intValue())
                    : draw(slot).signum() > 0;
        }

        private BigInteger draw(Slot slot) {
            return choices.draw(slot.domain(Calls.this::domainOf));
        }

        /** A number is likely a handle only if it is named like one; bytes are unless they are named like none. */
        private BigInteger word(Slot slot, boolean isBytes) {
            List<Memory.Handle> handles = memory.handles();
            boolean named = handles.stream().anyMatch(handle -> handle.name().equals(slot.pool));
            boolean any = !named
                    && (slot.pool.endsWith("id")
                            || slot.pool.endsWith("hash")
                            || (isBytes && slot.pool.endsWith("key")));
            Memory.Handle handle = isBytes || named || any
                    ? recall(slot, handles, i -> any || handles.get(i).name().equals(slot.pool))
                    : null;
            return handle == null ? draw(slot) : handle.value();
        }

        private Party party(Slot slot, AbiType.Account type) {
            boolean wantsCode = type.isContract() || slot.pool.startsWith("target") || slot.pool.startsWith("token");
            BigInteger address =
                    choices.draw(Domain.of(slot.path, wantsCode ? slot.pool : ADDRESSES, Kind.TOKEN, ZERO, LAST_ADDRESS)
                            .favouring(wantsCode ? cast.mostlyContracts() : cast.mostlySenders()));
            Party party = address.bitLength() <= BITS_OF_AN_ADDRESS
                    ? Party.ZERO
                    : cast.roster().partyAt(address);
            addressees.add(party);
            return party;
        }

        /** Mostly a call of the contract that an earlier argument names, or else of this one. */
        private Bytes bytes(Slot slot) {
            String callee = addressees.isEmpty() ? contract : cast.contractOf(addressees.remove(0));
            List<Endpoint> functions = nesting < MOST_NESTED_CALLS ? transactionsByContract.get(callee) : List.of();
            int chosen = choices.draw(Domain.options(slot.source, functions.size() + 1 + functions.size() / 3))
                    .intValue();
            if (chosen >= functions.size()) {
                return raw(slot);
            }
            Endpoint function = functions.get(chosen);
            List<Party> outerAddressees = addressees;
            String outerContract = contract;
            addressees = new ArrayList<>();
            nesting++;
            List<Object> arguments = arguments(function, slot.argumentsOf(function));
            nesting--;
            addressees = outerAddressees;
            contract = outerContract;
            return Bytes.of(function.member().encode(arguments, cast.roster()));
        }

        /** Word by word, each of which the explorer can set to what the code compares it with. */
        private Bytes raw(Slot slot) {
            int length = draw(slot).intValue();
            byte[] bytes = new byte[length + Word.BYTES];
            for (int at = 0; at < Math.min(length, 4 * Word.BYTES); at += Word.BYTES) {
                int size = Math.min(Word.BYTES, length - at);
                BigInteger word =
                        choices.draw(Domain.of(slot.path + "@" + at, slot.pool, Kind.AMOUNT, ZERO, mostOf(size))
                                .favouring(constants.amounts));
                Word.of(word).shiftLeft((long) Byte.SIZE * (Word.BYTES - size)).write(bytes, at);
            }
            return Bytes.of(Arrays.copyOf(bytes, length));
        }
    }
}
