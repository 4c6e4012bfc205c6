package dev.chainstep.evm.internal;

import static com.google.common.primitives.Bytes.concat;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.crypto.Secp256k1;
import dev.chainstep.evm.internal.instructions.Calls;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.state.Substate;
import dev.chainstep.evm.internal.word.Rlp;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.Optional;

/** An account's signed wish to run the code at another address, by EIP-7702. */
public record Authorization(Word chainId, Word address, long nonce, int yParity, BigInteger r, BigInteger s) {
    static final long GAS = 25_000;

    private static final long BASE_GAS = 12_500;
    private static final byte[] MAGIC = {5};

    /** One that is invalid is skipped. */
    void apply(State state, Substate substate) {
        if ((chainId.isZero() || chainId.equals(state.get(BlockField.CHAIN_ID))) && nonce != Calls.LAST_NONCE) {
            signer().ifPresent(signer -> delegate(state.account(signer), state, substate));
        }
    }

    private Optional<Word> signer() {
        if (yParity > 1 || s.compareTo(Secp256k1.CURVE.getN().shiftRight(1)) > 0) {
            return Optional.empty();
        }
        byte[] signed = Rlp.list(Rlp.number(chainId), Rlp.string(address.toAddressBytes()), Rlp.number(Word.of(nonce)));
        return Secp256k1.signer(Keccak.of(concat(MAGIC, signed)), yParity == 1, r, s);
    }

    private void delegate(Account authority, State state, Substate substate) {
        substate.warm(authority);
        Code code = state.get(authority.code);
        if ((code.isEmpty() || code.delegate() != null) && state.get(authority.nonce) == nonce) {
            boolean exists = !state.isEmpty(authority) || state.isTaken(authority);
            substate.addRefund(exists ? GAS - BASE_GAS : 0);
            state.set(authority.code, address.isZero() ? Code.NONE : Code.delegatingTo(address));
            state.incrementNonce(authority);
        }
    }
}
