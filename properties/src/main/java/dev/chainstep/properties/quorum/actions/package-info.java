/** The Actions of the quorum system. Most of what they try is valid and aimed at a threshold;
 * some calls are careless, and may then get several things wrong at once. */
@NullMarked
package dev.chainstep.properties.quorum.actions;

import org.jspecify.annotations.NullMarked;
