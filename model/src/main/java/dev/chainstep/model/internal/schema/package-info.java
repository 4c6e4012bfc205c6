/** The shapes of operations and configs. Their JSON forms, generation and shrinking all follow from these. */
@NullMarked
package dev.chainstep.model.internal.schema;

import org.jspecify.annotations.NullMarked;
