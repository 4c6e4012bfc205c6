/** The built-in node of the quorum system: a coordinator and three registries, each with a history by block.
 * It shares no rule with the model. */
@NullMarked
package dev.chainstep.simulator.quorum;

import org.jspecify.annotations.NullMarked;
