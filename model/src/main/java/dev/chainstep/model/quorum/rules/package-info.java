/** The quorum model: its immutable state and its rules, in the order of docs/quorum.md.
 * Actions may read this state; nodes and invariants may not. */
@NullMarked
package dev.chainstep.model.quorum.rules;

import org.jspecify.annotations.NullMarked;
