/** The vocabulary of every system: operations, outcomes, observations, and the pure model that ties them together. */
@NullMarked
package dev.chainstep.model;

import org.jspecify.annotations.NullMarked;
