/** The vocabulary of the quorum system: its config, operations, ids, keys and reasons for rejection.
 * It holds no rules, so the model, the nodes and the invariants may all use it. */
@NullMarked
package dev.chainstep.model.quorum;

import org.jspecify.annotations.NullMarked;
