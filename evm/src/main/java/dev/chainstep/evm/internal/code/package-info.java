/** Bytecode, and the analysis that turns it into the steps that the interpreter runs. */
@NullMarked
package dev.chainstep.evm.internal.code;

import org.jspecify.annotations.NullMarked;
