/** The quorum system on a deployment of EigenLayer middleware: {@code --sut evm:FILE}.
 * It only translates operations to calls, and views to keys. */
@NullMarked
package dev.chainstep.sut.evm.quorum;

import org.jspecify.annotations.NullMarked;
