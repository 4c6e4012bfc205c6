/** Numbers of 256 bits, which are also addresses and hashes. */
@NullMarked
package dev.chainstep.evm.internal.word;

import org.jspecify.annotations.NullMarked;
