package dev.chainstep.sut.evm.contracts.internal.world;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.model.Bytes;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Parameter;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which arguments a function can take over from an earlier call of another. Contracts that store only the hash of a
 * proposal or an order need all of it again.
 */
final class Copies {
    private static final int NONE = -1;

    /** For each function and each earlier one, the place of each argument's source; empty if they have too little in common. */
    private final int[][][] sources;

    private final boolean[] gives;

    Copies(List<Endpoint> all) {
        sources = new int[all.size()][all.size()][];
        gives = new boolean[all.size()];
        for (Endpoint taker : all) {
            for (Endpoint giver : all) {
                int[] found = giver == taker || giver.member().isView() ? new int[0] : match(taker, giver);
                sources[taker.index()][giver.index()] = found;
                gives[giver.index()] |= found.length > 0;
            }
        }
    }

    private static int[] match(Endpoint taker, Endpoint giver) {
        List<Parameter> wanted = taker.member().inputs().fields();
        List<Parameter> given = giver.member().inputs().fields();
        if (wanted.isEmpty() || given.isEmpty()) {
            return new int[0];
        }
        int[] found = new int[wanted.size()];
        Arrays.fill(found, NONE);
        for (BiPredicate<Parameter, Parameter> alike : List.<BiPredicate<Parameter, Parameter>>of(
                (a, b) -> a.type().equals(b.type()) && Slot.poolOf(a.name()).equals(Slot.poolOf(b.name())),
                (a, b) -> a.type().equals(b.type()) && isBulky(a.type()),
                Copies::isHashOf)) {
            for (int i = 0; i < found.length; i++) {
                for (int j = 0; j < given.size() && found[i] == NONE; j++) {
                    int source = j;
                    if (alike.test(wanted.get(i), given.get(j))
                            && IntStream.of(found).noneMatch(taken -> taken == source)) {
                        found[i] = j;
                    }
                }
            }
        }
        // The explorer itself takes a number or two from an earlier step.
        int bulk = IntStream.of(found)
                .filter(j -> j != NONE)
                .map(j -> isBulky(given.get(j).type()) ? 3 : 1)
                .sum();
        return bulk >= 3 ? found : new int[0];
    }

    private static boolean isBulky(AbiType type) {
        return type instanceof AbiType.Array || type instanceof AbiType.Struct || isHashable(type);
    }

    private static boolean isHashable(AbiType type) {
        return type instanceof AbiType.Text
                || (type instanceof AbiType.Binary bytes && bytes.length() == AbiType.DYNAMIC);
    }

    private static boolean isHashOf(Parameter hash, Parameter text) {
        return hash.type().toString().equals("bytes32")
                && isHashable(text.type())
                && Slot.poolOf(hash.name()).contains(Slot.poolOf(text.name()));
    }

    boolean gives(Endpoint giver) {
        return gives[giver.index()];
    }

    boolean fits(Endpoint taker, Endpoint giver) {
        return sources[taker.index()][giver.index()].length > 0;
    }

    /** An argument of the taker's, from a call that {@link #fits}; null if that has none for it. */
    @Nullable
    Object argument(Endpoint taker, int index, Invocation giver) {
        int source = sources[taker.index()][giver.endpoint().index()][index];
        if (source == NONE) {
            return null;
        }
        Object value = giver.arguments().get(source);
        return taker.member()
                        .inputs()
                        .part(index)
                        .equals(giver.endpoint().member().inputs().part(source))
                ? value
                : Bytes.of(
                        Keccak.of(value instanceof Bytes bytes ? bytes.toByteArray() : ((String) value).getBytes(UTF_8))
                                .toBytes());
    }
}
