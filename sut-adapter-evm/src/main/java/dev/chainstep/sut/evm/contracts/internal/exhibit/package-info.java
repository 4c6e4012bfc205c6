/** What a run on contracts leaves behind: a Foundry test of each failure, and the lines that ran. */
@NullMarked
package dev.chainstep.sut.evm.contracts.internal.exhibit;

import org.jspecify.annotations.NullMarked;
