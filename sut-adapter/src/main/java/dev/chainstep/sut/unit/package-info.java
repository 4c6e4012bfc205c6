/** What a sharded work unit implements, and the stores that it is handed. It knows no particular unit. */
@NullMarked
package dev.chainstep.sut.unit;

import org.jspecify.annotations.NullMarked;
