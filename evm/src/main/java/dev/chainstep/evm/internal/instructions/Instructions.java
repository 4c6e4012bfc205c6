package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.code.Step;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Division;

/** Runs the instructions that are not in the interpreter's own loop. */
public final class Instructions {
    private Instructions() {}

    public static void execute(Step step, Frame frame) {
        Opcode opcode = step.opcode;
        switch (opcode) {
            case STOP -> frame.status = Status.SUCCESS;
            case DIV -> frame.push(Division.quotient(frame.pop(), frame.pop()));
            case SDIV -> frame.push(Arithmetic.sdiv(frame.pop(), frame.pop()));
            case MOD -> frame.push(Division.remainder(frame.pop(), frame.pop()));
            case SMOD -> frame.push(Arithmetic.smod(frame.pop(), frame.pop()));
            case ADDMOD -> frame.push(Division.addMod(frame.pop(), frame.pop(), frame.pop()));
            case MULMOD -> frame.push(Division.mulMod(frame.pop(), frame.pop(), frame.pop()));
            case EXP -> Arithmetic.exp(frame);
            case SIGNEXTEND -> frame.push(Arithmetic.signExtend(frame.popClamped(), frame.pop()));
            case SLT -> frame.push(Comparison.slt(frame.pop(), frame.pop()));
            case SGT -> frame.push(Comparison.sgt(frame.pop(), frame.pop()));
            case OR -> frame.push(frame.pop().or(frame.pop()));
            case XOR -> frame.push(frame.pop().xor(frame.pop()));
            case NOT -> frame.push(frame.pop().not());
            case BYTE -> frame.push(Bitwise.byteOf(frame.popClamped(), frame.pop()));
            case SAR -> frame.push(Bitwise.sar(frame.popClamped(), frame.pop()));
            case CLZ -> Bitwise.clz(frame);
            case KECCAK256 -> MemoryAccess.keccak(frame);
            case ADDRESS -> frame.push(frame.message.target());
            case BALANCE -> Surroundings.balance(frame);
            case ORIGIN -> frame.push(frame.environment.origin());
            case CALLER -> frame.push(frame.message.caller());
            case CALLVALUE -> frame.push(frame.message.value());
            case CALLDATASIZE -> frame.push(frame.message.data().length);
            case CALLDATACOPY -> Surroundings.copy(frame, frame.message.data());
            case CODESIZE -> frame.push(frame.message.code().size());
            case CODECOPY -> Surroundings.copy(frame, frame.message.code().bytes());
            case GASPRICE -> frame.push(frame.environment.gasPrice());
            case EXTCODESIZE -> frame.push(Surroundings.popCode(frame).size());
            case EXTCODECOPY ->
                Surroundings.copy(frame, Surroundings.popCode(frame).bytes());
            case RETURNDATASIZE -> frame.push(frame.returnData.length);
            case RETURNDATACOPY -> Surroundings.returnDataCopy(frame);
            case EXTCODEHASH -> Surroundings.extCodeHash(frame);
            case BLOCKHASH -> Surroundings.blockHash(frame);
            case COINBASE -> frame.push(frame.state.get(BlockField.COINBASE));
            case TIMESTAMP -> frame.push(frame.state.get(BlockField.TIMESTAMP));
            case NUMBER -> frame.push(frame.state.get(BlockField.NUMBER));
            case PREVRANDAO -> frame.push(frame.state.get(BlockField.PREVRANDAO));
            case GASLIMIT -> frame.push(frame.state.get(BlockField.GAS_LIMIT));
            case CHAINID -> frame.push(frame.state.get(BlockField.CHAIN_ID));
            case SELFBALANCE -> frame.push(frame.state.get(frame.account.balance));
            case BASEFEE -> frame.push(frame.state.get(BlockField.BASE_FEE));
            case BLOBHASH -> Surroundings.blobHash(frame);
            case BLOBBASEFEE -> frame.push(frame.state.get(BlockField.BLOB_BASE_FEE));
            case MSTORE8 -> MemoryAccess.mstore8(frame);
            case SLOAD -> Storage.sload(frame);
            case SSTORE -> Storage.sstore(frame);
            case MSIZE -> frame.push(frame.memory.size());
            case GAS -> frame.push(frame.gas);
            case TLOAD -> Storage.tload(frame);
            case TSTORE -> Storage.tstore(frame);
            case MCOPY -> MemoryAccess.mcopy(frame);
            case LOG -> MemoryAccess.log(frame, step.inputs.length - 2);
            case CREATE, CREATE2 -> Calls.create(frame, opcode);
            case CALL, CALLCODE, DELEGATECALL, STATICCALL -> Calls.call(frame, opcode);
            case RETURN -> Calls.end(frame, Status.SUCCESS);
            case REVERT -> Calls.end(frame, Status.REVERT);
            case SELFDESTRUCT -> Calls.selfDestruct(frame);
            case INVALID -> throw new Halt(statusOf(step.flaw));
            default -> throw new IllegalArgumentException(opcode + " is for the translator or the interpreter");
        }
    }

    private static Status statusOf(Step.Flaw flaw) {
        return switch (flaw) {
            case INVALID_OPCODE -> Status.INVALID_OPCODE;
            case STACK_UNDERFLOW -> Status.STACK_UNDERFLOW;
            case STACK_OVERFLOW -> Status.STACK_OVERFLOW;
            case BAD_JUMP -> Status.BAD_JUMP;
        };
    }
}
