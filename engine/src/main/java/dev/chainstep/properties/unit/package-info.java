/** Tests a sharded work unit as a black box: golden output, idempotency, crashes and shard counts. Start at {@code UnitHarness}. */
@NullMarked
package dev.chainstep.properties.unit;

import org.jspecify.annotations.NullMarked;
