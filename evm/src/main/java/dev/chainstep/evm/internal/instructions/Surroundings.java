package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.precompiles.Precompiles;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Gas;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.List;

/** The instructions that read the message, other accounts and the block. */
final class Surroundings {
    private static final int BLOCK_HASHES_KEPT = 256;

    private Surroundings() {}

    /** Pays to look at an account, by EIP-2929. */
    static Account access(Frame frame, Word address) {
        Account account = frame.state.account(address.toAddress());
        frame.charge(warm(frame, account) ? Gas.COLD_ACCOUNT_ACCESS : Gas.WARM_ACCESS);
        return account;
    }

    /** Tells whether it was cold. The precompiles and the coinbase never are. */
    static boolean warm(Frame frame, Account account) {
        return frame.environment.substate().warm(account)
                && Precompiles.at(account.address, frame.environment.fork()) == null
                && !account.address.equals(frame.state.get(BlockField.COINBASE));
    }

    static void balance(Frame frame) {
        frame.push(frame.state.get(access(frame, frame.pop()).balance));
    }

    static Code popCode(Frame frame) {
        return frame.state.get(access(frame, frame.pop()).code);
    }

    static void extCodeHash(Frame frame) {
        Account account = access(frame, frame.pop());
        frame.push(
                frame.state.isEmpty(account)
                        ? Word.ZERO
                        : frame.state.get(account.code).hash());
    }

    static void copy(Frame frame, byte[] source) {
        copy(frame, source, frame.popClamped(), frame.pop(), frame.popClamped());
    }

    static void returnDataCopy(Frame frame) {
        long destination = frame.popClamped();
        Word from = frame.pop();
        long size = frame.popClamped();
        copy(frame, frame.returnData, destination, from, size);
        if (from.clamped() > frame.returnData.length - size) {
            throw new Halt(Status.READ_PAST_RETURN_DATA);
        }
    }

    private static void copy(Frame frame, byte[] source, long destination, Word from, long size) {
        int to = frame.reach(destination, size);
        frame.charge(Gas.COPY_WORD * Bytes.words(size));
        frame.memory.write(to, source, from, (int) size);
    }

    static void blockHash(Frame frame) {
        long number = frame.popClamped();
        long age = frame.state.get(BlockField.NUMBER).clamped() - number;
        frame.push(age > 0 && age <= BLOCK_HASHES_KEPT ? frame.state.blockHash(number) : Word.ZERO);
    }

    static void blobHash(Frame frame) {
        long index = frame.popClamped();
        List<Word> hashes = frame.environment.blobHashes();
        frame.push(index < hashes.size() ? hashes.get((int) index) : Word.ZERO);
    }
}
