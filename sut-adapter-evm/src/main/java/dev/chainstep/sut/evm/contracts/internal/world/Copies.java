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

    /** For each function and each earlier one, the place of each argument's source. */
    private final int[][][] sources;

    /** Whether they have so much in common that it would not come together by chance. */
    private final boolean[][] fits;

    private final boolean[] gives;

    Copies(List<Endpoint> all) {
        sources = new int[all.size()][all.size()][];
        gives = new boolean[all.size()];
        fits = new boolean[all.size()][all.size()];
        for (Endpoint taker : all) {
            for (Endpoint giver : all) {
                int[] found = match(taker, giver);
                sources[taker.index()][giver.index()] = found;
                fits[taker.index()][giver.index()] =
                        giver != taker && !giver.member().isView() && isMuch(found, giver);
                gives[giver.index()] |= fits(taker, giver);
            }
        }
    }

    private static int[] match(Endpoint taker, Endpoint giver) {
        List<Parameter> wanted = taker.member().inputs().fields();
        List<Parameter> given = giver.member().inputs().fields();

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
        return found;
    }

    /** The explorer itself takes a number or two from an earlier step. */
    private static boolean isMuch(int[] sources, Endpoint giver) {
        return IntStream.of(sources)
                        .filter(j -> j != NONE)
                        .map(j -> isBulky(giver.member().inputs().part(j)) ? 3 : 1)
                        .sum()
                >= 3;
    }

    static boolean isBulky(AbiType type) {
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
        return fits[taker.index()][giver.index()];
    }

    /** An argument of the taker's, from another call; null if that has none for it. */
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
