/** Where contracts run: in process, on anvil, or on both to compare them. Start from {@link Evm}. */
@NullMarked
package dev.chainstep.sut.evm.internal.backend;

import org.jspecify.annotations.NullMarked;
