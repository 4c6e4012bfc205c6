/** The precompiled contracts, a file to each. */
@NullMarked
package dev.chainstep.evm.internal.precompiles;

import org.jspecify.annotations.NullMarked;
