/** Transactions, messages and the interpreter's loop, for Cancun, Prague and Osaka. Start from {@link Machine}. */
@NullMarked
package dev.chainstep.evm.internal;

import org.jspecify.annotations.NullMarked;
