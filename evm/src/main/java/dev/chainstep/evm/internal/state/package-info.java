/** Accounts, storage and the open block, with a history that can be walked in any direction. */
@NullMarked
package dev.chainstep.evm.internal.state;

import org.jspecify.annotations.NullMarked;
