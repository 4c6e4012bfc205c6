package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.sut.evm.contracts.internal.build.Artifact;
import dev.chainstep.sut.evm.contracts.internal.build.Bytecode;

/**
 * The code that creates a contract, or the code that it then runs.
 *
 * @param index its place among those of its project
 */
public record Compiled(int index, Artifact artifact, Bytecode bytecode) {}
