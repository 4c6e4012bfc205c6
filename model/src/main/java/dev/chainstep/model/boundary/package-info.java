/** The vocabulary of the Cardano epoch boundary: config, operations, keys and outcomes. It holds no rules. */
@NullMarked
package dev.chainstep.model.boundary;

import org.jspecify.annotations.NullMarked;
