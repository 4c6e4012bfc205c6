/** An Ethereum virtual machine and its world state. It knows nothing of Chainstep. */
@NullMarked
package dev.chainstep.evm.internal;

import org.jspecify.annotations.NullMarked;
