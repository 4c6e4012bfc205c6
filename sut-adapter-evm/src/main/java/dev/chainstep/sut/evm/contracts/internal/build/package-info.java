/** What a compiler left in a build folder: contracts, their bytecode, and the way back from it to the source. */
@NullMarked
package dev.chainstep.sut.evm.contracts.internal.build;

import org.jspecify.annotations.NullMarked;
