package dev.chainstep.evm.internal.instructions;

import static com.google.common.primitives.Bytes.concat;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Gas;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Rlp;
import dev.chainstep.evm.internal.word.Word;

/** The system instructions: creations, calls and the ends of a frame. */
public final class Calls {
    /** 2^64 - 1, by EIP-2681. */
    public static final long LAST_NONCE = -1;

    private Calls() {}

    public static Word createdAddress(Word creator, long nonce) {
        return Keccak.of(Rlp.list(Rlp.string(creator.toAddressBytes()), Rlp.number(Word.of(nonce))))
                .toAddress();
    }

    private static Word createdAddress(Word creator, Word salt, Code code) {
        return Keccak.of(concat(
                        new byte[] {(byte) 0xff},
                        creator.toAddressBytes(),
                        salt.toBytes(),
                        code.hash().toBytes()))
                .toAddress();
    }

    static void create(Frame frame, Opcode kind) {
        frame.requireWritable();
        Word value = frame.pop();
        byte[] initCode = frame.popBytes();
        long perWord = Gas.INIT_CODE_WORD + (kind == Opcode.CREATE2 ? Gas.KECCAK_WORD : 0);
        frame.charge(perWord * Bytes.words(initCode.length));
        if (initCode.length > 2L * frame.environment.codeLimit()) {
            throw new Halt(Status.CODE_TOO_LARGE);
        }
        Code code = Code.of(initCode);
        Word creator = frame.account.address;
        long nonce = frame.state.get(frame.account.nonce);
        Word address =
                kind == Opcode.CREATE2 ? createdAddress(creator, frame.pop(), code) : createdAddress(creator, nonce);
        frame.returnData = Bytes.NONE;
        if (!canSend(frame, value) || nonce == LAST_NONCE) {
            frame.push(0);
            return;
        }
        frame.state.incrementNonce(frame.account);
        frame.environment.substate().warm(frame.state.account(address));
        long gas = Gas.allButOne64th(frame.gas);
        frame.charge(gas);
        int depth = frame.message.depth() + 1;
        frame.send(new Message(kind, creator, address, address, code, value, Bytes.NONE, gas, depth, false), exit -> {
            frame.returnData = exit.ok() ? Bytes.NONE : exit.output();
            frame.push(exit.ok() ? address : Word.ZERO);
        });
    }

    static void call(Frame frame, Opcode kind) {
        long gasAsked = frame.popClamped();
        Word to = frame.pop();
        Word value = kind == Opcode.CALL || kind == Opcode.CALLCODE ? frame.pop() : Word.ZERO;
        byte[] input = frame.popBytes();
        long outputStart = frame.popClamped();
        long outputSize = frame.popClamped();
        int outputOffset = frame.reach(outputStart, outputSize);

        Account callee = Surroundings.access(frame, to);
        Code code = frame.state.get(callee.code);
        Word delegate = frame.environment.fork().isAtLeast(Fork.PRAGUE) ? code.delegate() : null;
        if (delegate != null) {
            code = frame.state.get(Surroundings.access(frame, delegate).code);
        }
        if (!value.isZero()) {
            if (kind == Opcode.CALL) {
                frame.requireWritable();
                frame.charge(frame.state.isEmpty(callee) ? Gas.NEW_ACCOUNT : 0);
            }
            frame.charge(Gas.CALL_VALUE);
        }
        long gas = Math.min(gasAsked, Gas.allButOne64th(frame.gas));
        frame.charge(gas);
        gas += value.isZero() ? 0 : Gas.CALL_STIPEND;

        if (!canSend(frame, value)) {
            frame.gas += gas;
            frame.returnData = Bytes.NONE;
            frame.push(0);
            return;
        }
        frame.send(message(frame.message, kind, callee.address, code, value, input, gas), exit -> {
            frame.returnData = exit.output();
            frame.memory.write(
                    outputOffset, exit.output(), Word.ZERO, (int) Math.min(outputSize, exit.output().length));
            frame.push(exit.ok() ? 1 : 0);
        });
    }

    private static Message message(
            Message parent, Opcode kind, Word to, Code code, Word value, byte[] input, long gas) {
        boolean delegated = kind == Opcode.DELEGATECALL;
        return new Message(
                kind,
                delegated ? parent.caller() : parent.target(),
                delegated || kind == Opcode.CALLCODE ? parent.target() : to,
                to,
                code,
                delegated ? parent.value() : value,
                input,
                gas,
                parent.depth() + 1,
                parent.isStatic() || kind == Opcode.STATICCALL);
    }

    private static boolean canSend(Frame frame, Word value) {
        return frame.message.depth() < Message.DEPTH_LIMIT
                && (value.isZero() || !frame.state.get(frame.account.balance).isBelow(value));
    }

    static void end(Frame frame, Status status) {
        frame.output = frame.popBytes();
        frame.status = status;
    }

    /** By EIP-6780, only an account that this transaction created is destroyed. */
    static void selfDestruct(Frame frame) {
        frame.requireWritable();
        State state = frame.state;
        Account heir = state.account(frame.pop().toAddress());
        Word balance = state.get(frame.account.balance);
        frame.charge(Surroundings.warm(frame, heir) ? Gas.COLD_ACCOUNT_ACCESS : 0);
        frame.charge(!balance.isZero() && state.isEmpty(heir) ? Gas.NEW_ACCOUNT : 0);
        state.debit(frame.account, balance);
        state.credit(heir, balance);
        if (frame.environment.substate().wasCreated(frame.account)) {
            state.set(frame.account.balance, Word.ZERO);
            frame.environment.substate().destroyAtEnd(frame.account);
        }
        frame.status = Status.SUCCESS;
    }
}
