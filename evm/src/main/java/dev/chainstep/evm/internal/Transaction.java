package dev.chainstep.evm.internal;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.instructions.Calls;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Gas;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A transaction as a network takes it, whose sender is known. One of the older types has its gas price as both fees.
 *
 * @param blobs null unless it is of the type that carries blobs
 * @param authorizations null unless it is of the type that sets code
 */
public record Transaction(
        Request request,
        long nonce,
        BigInteger maxFee,
        BigInteger maxPriorityFee,
        List<Access> accessList,
        @Nullable Blobs blobs,
        @Nullable List<Authorization> authorizations) {
    /** The most gas of one transaction since Osaka, by EIP-7825. */
    public static final long GAS_CAP = 1 << 24;

    private static final long BASE_GAS = 21_000;
    private static final long CREATION_GAS = 32_000;
    private static final long TOKEN_GAS = 4;
    private static final long TOKEN_FLOOR_GAS = 10;
    private static final long ADDRESS_GAS = 2400;
    private static final long KEY_GAS = 1900;

    /** An entry of an access list. */
    public record Access(Word address, List<Word> keys) {}

    /** One that pays nothing, and so could not be sent to a network. */
    static Transaction free(Request request) {
        return new Transaction(request, 0, BigInteger.ZERO, BigInteger.ZERO, List.of(), null, null);
    }

    /**
     * What it costs whatever its code does.
     *
     * @param floor the least that it uses, by EIP-7623
     */
    record Cost(long intrinsic, long floor) {
        long least() {
            return Math.max(intrinsic, floor);
        }
    }

    Cost cost(Fork fork) {
        long tokens = tokens();
        long gas = BASE_GAS + TOKEN_GAS * tokens;
        if (request.to() == null) {
            gas += CREATION_GAS + Gas.INIT_CODE_WORD * Bytes.words(request.data().length);
        }
        for (Access access : accessList) {
            gas += ADDRESS_GAS + KEY_GAS * access.keys.size();
        }
        gas += authorizations == null ? 0 : Authorization.GAS * authorizations.size();
        return new Cost(gas, fork.isAtLeast(Fork.PRAGUE) ? BASE_GAS + TOKEN_FLOOR_GAS * tokens : 0);
    }

    private long tokens() {
        long tokens = 0;
        for (byte value : request.data()) {
            tokens += value == 0 ? 1 : 4;
        }
        return tokens;
    }

    boolean hasTooMuchInitCode() {
        return request.to() == null && request.data().length > 2L * request.codeLimit();
    }

    /** Why no block may hold it, if so. */
    public Optional<String> flaw(State state, Fork fork) {
        Account sender = state.account(request.from());
        Code code = state.get(sender.code);
        BigInteger mostPaid = maxFee.multiply(BigInteger.valueOf(request.gas()))
                .add(request.value().toBigInteger())
                .add(blobs == null ? BigInteger.ZERO : blobs.costAt(blobs.maxFee()));
        if (request.gas() < cost(fork).least()) {
            return Optional.of("less gas than its intrinsic cost");
        } else if (state.get(BlockField.GAS_LIMIT).isBelow(Word.of(request.gas()))
                || (fork.isAtLeast(Fork.OSAKA) && request.gas() > GAS_CAP)) {
            return Optional.of("more gas than is allowed");
        } else if (hasTooMuchInitCode()) {
            return Optional.of("too much init code");
        } else if (nonce == Calls.LAST_NONCE || nonce != state.get(sender.nonce)) {
            return Optional.of("a wrong nonce");
        } else if (maxFee.compareTo(
                        maxPriorityFee.max(state.get(BlockField.BASE_FEE).toBigInteger()))
                < 0) {
            return Optional.of("a fee below the base fee or the priority fee");
        } else if (mostPaid.compareTo(state.get(sender.balance).toBigInteger()) > 0) {
            return Optional.of("too little ether");
        } else if (!code.isEmpty() && !(fork.isAtLeast(Fork.PRAGUE) && code.delegate() != null)) {
            return Optional.of("a sender with code");
        } else if ((blobs != null || authorizations != null) && request.to() == null) {
            return Optional.of("a creation of a type that cannot create");
        } else if (authorizations != null && (authorizations.isEmpty() || !fork.isAtLeast(Fork.PRAGUE))) {
            return Optional.of("no authorizations, or some before Prague");
        }
        return blobs == null ? Optional.empty() : blobs.flaw(state, fork);
    }
}
