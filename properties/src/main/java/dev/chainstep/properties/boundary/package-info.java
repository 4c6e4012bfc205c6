/** The suite of the {@code boundary} system: its configs, Actions, labels and narrator. */
@NullMarked
package dev.chainstep.properties.boundary;

import org.jspecify.annotations.NullMarked;
