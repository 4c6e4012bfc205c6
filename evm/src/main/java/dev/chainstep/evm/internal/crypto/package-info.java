/** Hashes and curves: thin covers of Bouncy Castle, and the BN254 pairing, which it lacks. */
@NullMarked
package dev.chainstep.evm.internal.crypto;

import org.jspecify.annotations.NullMarked;
