/** The built-in ledger node: stored, sharded, and open to crashes. It shares no rule with the model. */
@NullMarked
package dev.chainstep.simulator.boundary;

import org.jspecify.annotations.NullMarked;
