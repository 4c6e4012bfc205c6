package dev.chainstep.evm.internal.precompiles;

import dev.chainstep.evm.internal.vm.Fork;

/** A contract that is part of the machine. Either method may throw {@link Halt} for input that it does not take. */
public interface Precompile {
    long gas(byte[] input, Fork fork);

    byte[] output(byte[] input);
}
