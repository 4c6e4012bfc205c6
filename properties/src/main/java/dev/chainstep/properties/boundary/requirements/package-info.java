/** What a ledger must obey, judged from the SUT's side alone. It uses no rule of the model or the node. */
@NullMarked
package dev.chainstep.properties.boundary.requirements;

import org.jspecify.annotations.NullMarked;
