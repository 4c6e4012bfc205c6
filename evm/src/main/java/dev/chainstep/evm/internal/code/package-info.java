/** Bytecode, and its translation into the steps that the interpreter runs. */
@NullMarked
package dev.chainstep.evm.internal.code;

import org.jspecify.annotations.NullMarked;
