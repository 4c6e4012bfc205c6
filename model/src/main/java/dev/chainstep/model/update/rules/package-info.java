/** The reference model of software updates: its immutable state, and its rules in exact arithmetic. */
@NullMarked
package dev.chainstep.model.update.rules;

import org.jspecify.annotations.NullMarked;
