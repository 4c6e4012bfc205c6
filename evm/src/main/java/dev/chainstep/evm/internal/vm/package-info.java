/** What a running instruction sees: its frame, memory, message, gas prices and environment. */
@NullMarked
package dev.chainstep.evm.internal.vm;

import org.jspecify.annotations.NullMarked;
