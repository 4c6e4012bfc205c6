package dev.chainstep.evm.internal.precompiles;

import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.UnsupportedException;

/**
 * A precompile that this machine lacks. Only a call that must fail, for the length of its input or for want of gas, has
 * a result.
 *
 * @param repeats whether it takes any number of inputs of that length together
 */
record Missing(String name, long leastGas, int inputBytes, boolean repeats) implements Precompile {
    @Override
    public long gas(byte[] input, Fork fork) {
        Precompiles.require(repeats ? input.length > 0 && input.length % inputBytes == 0 : input.length == inputBytes);
        return leastGas;
    }

    @Override
    public byte[] output(byte[] input) {
        throw new UnsupportedException("the precompile " + name);
    }
}
