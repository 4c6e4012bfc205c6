/** The pure model of the ledger. It knows nothing of shards, stores or crashes. */
@NullMarked
package dev.chainstep.model.boundary.rules;

import org.jspecify.annotations.NullMarked;
