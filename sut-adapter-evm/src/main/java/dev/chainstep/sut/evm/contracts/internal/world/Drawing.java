package dev.chainstep.sut.evm.contracts.internal.world;

import static java.math.BigInteger.ZERO;

import com.google.common.collect.ImmutableList;
import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Bytes;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The making of one call, or of a constructor's arguments, from the explorer's choices. */
final class Drawing {
    private static final int MOST_NESTED_CALLS = 2;
    private static final int MOST_ENCODED_CALLS = 8;
    private static final int MOST_ITEMS_IN_ALL = 256;
    private static final int MOST_WORDS_DRAWN = 4;

    /** The precompiles are below it. */
    private static final int BITS_OF_AN_ADDRESS = 16;

    private static final Domain ECHO = Domain.options("echo", 2);

    private final Calls calls;
    private final Choices choices;
    private final Cast cast;
    private final Memory memory;

    /** Those among the arguments that no encoded call has gone to yet. */
    private List<Party> addressees = new ArrayList<>();

    private String contract = "";
    private int nesting;
    private int encoded;
    private int items;
    private int theme;

    Drawing(Calls calls, Choices choices, Cast cast, Memory memory) {
        this.calls = calls;
        this.choices = choices;
        this.cast = cast;
        this.memory = memory;
    }

    /** See {@link Memory}. */
    int theme() {
        return theme;
    }

    /** The cast must have a contract with this function. */
    Invocation call(Endpoint endpoint) {
        return call(endpoint, calls.sender(choices), calls.top, null);
    }

    /** It often repeats what it can of the call that it interrupts. */
    Invocation callback(Endpoint endpoint, Invocation outer) {
        return call(
                endpoint, Senders.MALLORY, calls.callback, choices.draw(ECHO).signum() > 0 ? outer : null);
    }

    private Invocation call(Endpoint endpoint, Party from, Slot place, @Nullable Invocation echoed) {
        Slot slot = place.argumentsOf(endpoint);
        BigInteger last =
                BigInteger.valueOf(cast.roster().of(endpoint.contract()).size() - 1L);
        BigInteger instance = last.signum() == 0
                ? ZERO
                : choices.draw(Domain.of(slot.path, endpoint.contract(), Kind.ID, ZERO, last));
        List<Object> arguments = echoed == null ? arguments(endpoint, slot) : arguments(endpoint, slot, echoed);
        BigInteger ether =
                echoed != null && echoed.endpoint() == endpoint ? echoed.value() : ether(endpoint.member(), place);
        return new Invocation(endpoint, instance.intValue() + 1, from, ether, arguments, null, false);
    }

    BigInteger ether(Member function, Slot place) {
        return function.isPayable() ? choices.draw(place.domain(calls::etherAt)) : ZERO;
    }

    private List<Object> arguments(Endpoint endpoint, Slot slot) {
        List<Memory.Call> earlier = memory.calls().isEmpty()
                ? List.of()
                : memory.calls().stream()
                        .filter(each -> calls.copies.fits(endpoint, each.call().endpoint()))
                        .toList();
        Memory.Call giver = recall(slot, earlier, each -> slot.hasBulk, 0);
        return arguments(endpoint, slot, giver == null ? null : giver.call());
    }

    private List<Object> arguments(Endpoint endpoint, Slot slot, @Nullable Invocation giver) {
        contract = endpoint.contract();
        Object[] arguments = new Object[endpoint.member().inputs().fields().size()];
        for (int i = 0; i < arguments.length; i++) {
            Object copied = giver == null ? null : calls.copies.argument(endpoint, i, giver);
            arguments[i] = copied != null ? copied : value(slot.part(i));
        }
        return ImmutableList.copyOf(arguments);
    }

    /**
     * One of the things that the trace has shown, mostly a likely one; or null, for a new value.
     *
     * @param newOnes how often a new value is likely, for each thing that is
     */
    private <T extends Memory.Item> @Nullable T recall(Slot slot, List<T> known, Predicate<T> isLikely, int newOnes) {
        if (known.isEmpty()) {
            return null;
        }
        List<BigInteger> likely = new ArrayList<>();
        for (int i = 0; i < known.size(); i++) {
            if (isLikely.test(known.get(i))) {
                likely.add(BigInteger.valueOf(i + 1L));
            }
        }
        likely.addAll(Collections.nCopies(likely.isEmpty() ? 1 : newOnes * likely.size(), ZERO));
        int chosen = choices.draw(Domain.options(slot.source, known.size() + 1).favouring(likely))
                .intValue();
        T recalled = chosen == 0 ? null : known.get(chosen - 1);
        theme = theme == 0 && recalled != null ? recalled.theme() : theme;
        return recalled;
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
                    ? Math.min(draw(slot).intValue(), Math.max(0, MOST_ITEMS_IN_ALL - items))
                    : array.length();
            items += length;
            return parts(slot, length);
        } else if (slot.type instanceof AbiType.Struct struct) {
            return parts(slot, struct.fields().size());
        }
        return slot.type instanceof AbiType.Text
                ? calls.constants.texts.get(draw(slot).intValue())
                : draw(slot).signum() > 0;
    }

    private BigInteger draw(Slot slot) {
        return choices.draw(slot.domain(calls::domainOf));
    }

    /** Which handles are likely is told by their names first, and then by their types. */
    private BigInteger word(Slot slot, boolean isBytes) {
        List<Memory.Handle> handles = memory.handles();
        if (handles.isEmpty()) {
            return draw(slot);
        }
        Memory.Handle handle = null;
        if (handles.stream().anyMatch(each -> each.name().equals(slot.pool))) {
            handle = recall(slot, handles, each -> each.name().equals(slot.pool), 0);
        } else if (isBytes || slot.isNamedLikeAnId) {
            handle = recall(slot, handles, each -> true, slot.isNamedLikeAnId ? 0 : 1);
        } else if (handles.stream().anyMatch(Memory.Handle::isNumber)) {
            handle = recall(slot, handles, each -> false, 0);
        }
        return handle == null ? draw(slot) : handle.value();
    }

    private Party party(Slot slot, AbiType.Account type) {
        boolean wantsCode = type.isContract() || slot.pool.startsWith("target") || slot.pool.startsWith("token");
        Domain domain =
                Domain.of(slot.path, wantsCode ? slot.pool : Calls.ADDRESSES, Kind.TOKEN, ZERO, Calls.LAST_ADDRESS);
        BigInteger address = choices.draw(domain.favouring(wantsCode ? cast.mostlyContracts() : cast.mostlySenders()));
        Party party = address.bitLength() <= BITS_OF_AN_ADDRESS
                ? Party.ZERO
                : cast.roster().partyAt(address);
        addressees.add(party);
        return party;
    }

    /** Mostly a call of the contract that an earlier argument names, or else of this one. */
    private Bytes bytes(Slot slot) {
        String callee = addressees.isEmpty() ? contract : cast.contractOf(addressees.remove(0));
        List<Endpoint> functions =
                nesting < MOST_NESTED_CALLS && encoded < MOST_ENCODED_CALLS ? calls.transactionsOf(callee) : List.of();
        int chosen = choices.draw(Domain.options(slot.source, functions.size() + 1 + functions.size() / 3)
                        .favouring(calls.lockedIn(callee)))
                .intValue();
        if (chosen >= functions.size()) {
            return raw(slot);
        }
        Endpoint function = functions.get(chosen);
        theme = theme == 0 ? function.index() + 1 : theme;
        List<Party> outerAddressees = addressees;
        String outerContract = contract;
        addressees = new ArrayList<>();
        nesting++;
        encoded++;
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
        for (int at = 0; at < Math.min(length, MOST_WORDS_DRAWN * Word.BYTES); at += Word.BYTES) {
            int size = Math.min(Word.BYTES, length - at);
            BigInteger word = choices.draw(calls.bytesAt(slot.path + "@" + at, slot.pool, size));
            Word.of(word).shiftLeft((long) Byte.SIZE * (Word.BYTES - size)).write(bytes, at);
        }
        return Bytes.of(Arrays.copyOf(bytes, length));
    }
}
