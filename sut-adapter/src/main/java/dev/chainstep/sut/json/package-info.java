/** Values to and from JSON text. */
@NullMarked
package dev.chainstep.sut.json;

import org.jspecify.annotations.NullMarked;
