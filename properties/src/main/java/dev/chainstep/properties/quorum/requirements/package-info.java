/** Q1 to Q18, and the before-and-after view that they are written on.
 * They judge the SUT's side alone, and look only at what a step touched. */
@NullMarked
package dev.chainstep.properties.quorum.requirements;

import org.jspecify.annotations.NullMarked;
