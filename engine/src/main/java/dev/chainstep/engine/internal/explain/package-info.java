/** Tells the traces of a file, as the stories of their keys or as JUnit tests. */
@NullMarked
package dev.chainstep.engine.internal.explain;

import org.jspecify.annotations.NullMarked;
