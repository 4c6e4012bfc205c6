/** Actions and configs for a suite that has none, made from the schemas of its operations and of its config. */
@NullMarked
package dev.chainstep.engine.internal.derive;

import org.jspecify.annotations.NullMarked;
