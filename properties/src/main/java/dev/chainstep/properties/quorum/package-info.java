/** The suite of the quorum system: its set-up choices, the original integration flows, labels and explanations.
 * Start from {@link dev.chainstep.properties.quorum.QuorumSuite}. */
@NullMarked
package dev.chainstep.properties.quorum;

import org.jspecify.annotations.NullMarked;
