package dev.chainstep.evm.internal.instructions;

import dev.chainstep.evm.internal.state.Cell;
import dev.chainstep.evm.internal.state.Substate;
import dev.chainstep.evm.internal.vm.Frame;
import dev.chainstep.evm.internal.vm.Gas;
import dev.chainstep.evm.internal.vm.Halt;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Word;

/** SLOAD, SSTORE, TLOAD and TSTORE. */
final class Storage {
    private Storage() {}

    static void sload(Frame frame) {
        Word key = frame.pop();
        Cell<Word> slot = frame.state.slot(frame.account, key);
        frame.charge(frame.environment.substate().warm(slot) ? Gas.COLD_SLOAD : Gas.WARM_ACCESS);
        Word value = frame.step.isOnlyTested ? frame.state.test(slot) : frame.state.get(slot);
        Tracer tracer = frame.environment.tracer();
        if (tracer != null) {
            tracer.loaded(frame.account.address, key, value);
        }
        frame.push(value);
    }

    static void sstore(Frame frame) {
        frame.requireWritable();
        if (frame.gas <= Gas.CALL_STIPEND) {
            throw new Halt(Status.OUT_OF_GAS);
        }
        Word key = frame.pop();
        Word value = frame.pop();
        Substate substate = frame.environment.substate();
        Cell<Word> slot = frame.state.slot(frame.account, key);
        frame.charge(substate.warm(slot) ? Gas.COLD_SLOAD : 0);
        Word original = slot.original();
        Word current = frame.state.get(slot);
        boolean changes = !current.equals(value);
        frame.charge(changes && original.equals(current) ? firstWrite(original) : Gas.WARM_ACCESS);
        if (changes) {
            substate.addRefund(refund(original, current, value));
            frame.state.set(slot, value);
        }
        Tracer tracer = frame.environment.tracer();
        if (tracer != null) {
            tracer.stored(frame.account.address, key, current, value);
        }
    }

    private static long firstWrite(Word original) {
        return original.isZero() ? Gas.STORAGE_SET : Gas.STORAGE_UPDATE;
    }

    /** For a write that changes the slot, by EIP-2200 and EIP-3529. */
    private static long refund(Word original, Word current, Word value) {
        long refund = original.equals(value) ? firstWrite(original) - Gas.WARM_ACCESS : 0;
        if (!original.isZero() && value.isZero()) {
            refund += Gas.STORAGE_CLEAR_REFUND;
        } else if (!original.isZero() && current.isZero()) {
            refund -= Gas.STORAGE_CLEAR_REFUND;
        }
        return refund;
    }

    static void tload(Frame frame) {
        frame.push(frame.environment.substate().transientAt(frame.account.address, frame.pop()));
    }

    static void tstore(Frame frame) {
        frame.requireWritable();
        frame.environment.substate().setTransient(frame.account.address, frame.pop(), frame.pop());
    }
}
