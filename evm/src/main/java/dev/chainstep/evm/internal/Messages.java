package dev.chainstep.evm.internal;

import static java.util.Objects.requireNonNull;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.code.Programs;
import dev.chainstep.evm.internal.code.Step;
import dev.chainstep.evm.internal.precompiles.Precompile;
import dev.chainstep.evm.internal.precompiles.Precompiles;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.state.Substate;
import dev.chainstep.evm.internal.vm.Environment;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Gas;
import dev.chainstep.evm.internal.vm.Memory;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Processes a transaction's calls and creations: moves the ether, runs the code, and undoes it all if that fails. Frames
 * wait in a stack of their own, because 1,024 of them do not fit in a thread's.
 */
final class Messages {
    private static final byte RESERVED_PREFIX = (byte) 0xef;

    private record Running(Frame frame, Substate.Checkpoint before) {}

    private final Environment environment;
    private final State state;
    private final List<Memory> memories;
    private final Programs programs;
    private final Deque<Running> running = new ArrayDeque<>();

    /** The memories are one for each depth, and are added to as needed. */
    Messages(Environment environment, List<Memory> memories, Programs programs) {
        this.environment = environment;
        this.memories = memories;
        this.programs = programs;
        state = environment.state();
    }

    Exit process(Message first) {
        Exit exit = start(first);
        while (!running.isEmpty()) {
            Frame frame = running.element().frame;
            if (exit != null) {
                frame.resume(exit);
            }
            exit = Interpreter.run(frame);
            exit = exit == null
                    ? start(requireNonNull(frame.child))
                    : finish(frame.message, exit, running.pop().before);
        }
        return requireNonNull(exit);
    }

    /** Null if there is code to run, whose frame is then on top. */
    private @Nullable Exit start(Message message) {
        if (environment.tracer() != null) {
            environment.tracer().entered(message);
        }
        Substate.Checkpoint before = environment.substate().checkpoint();
        Account target = state.account(message.target());
        if (message.isCreation()) {
            if (state.isTaken(target)) {
                return finish(message, Exit.halted(Status.ADDRESS_COLLISION), before);
            }
            environment.substate().markCreated(target);
            state.incrementNonce(target);
        }
        if (message.kind() != Opcode.DELEGATECALL && !message.value().isZero()) {
            state.debit(state.account(message.caller()), message.value());
            state.credit(target, message.value());
        }
        Precompile precompile = Precompiles.at(message.codeAddress(), environment.fork());
        if (precompile != null) {
            return finish(message, Precompiles.run(precompile, message, environment.fork()), before);
        } else if (message.code().isEmpty()) {
            return finish(message, new Exit(Status.SUCCESS, message.gas(), Bytes.NONE), before);
        } else if (memories.size() == message.depth()) {
            memories.add(new Memory());
        }
        Step first = programs.start(message.code(), environment.tracer() != null);
        running.push(
                new Running(new Frame(message, environment, target, memories.get(message.depth()), first), before));
        return null;
    }

    private Exit finish(Message message, Exit ofCode, Substate.Checkpoint before) {
        Exit exit = message.isCreation() && ofCode.ok() ? deposit(message.target(), ofCode) : ofCode;
        if (!exit.ok()) {
            environment.substate().revertTo(before);
        }
        if (environment.tracer() != null) {
            environment.tracer().exited(message, exit);
        }
        return exit;
    }

    private Exit deposit(Word address, Exit exit) {
        byte[] code = exit.output();
        long gasLeft = exit.gasLeft() - Gas.CODE_DEPOSIT_BYTE * code.length;
        if (code.length > 0 && code[0] == RESERVED_PREFIX) {
            return Exit.halted(Status.INVALID_CODE_PREFIX);
        } else if (code.length > environment.codeLimit()) {
            return Exit.halted(Status.CODE_TOO_LARGE);
        } else if (gasLeft < 0) {
            return Exit.halted(Status.OUT_OF_GAS);
        }
        state.setCode(address, Code.of(code));
        return new Exit(Status.SUCCESS, gasLeft, code);
    }
}
