/** The vocabulary of decentralized software updates: operations, config, keys and statuses. It holds no rules. */
@NullMarked
package dev.chainstep.model.update;

import org.jspecify.annotations.NullMarked;
