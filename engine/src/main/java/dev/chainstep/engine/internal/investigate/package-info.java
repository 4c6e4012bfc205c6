/** What follows a run: saving, repeating, shrinking and reporting its failures, and its verdict. */
@NullMarked
package dev.chainstep.engine.internal.investigate;

import org.jspecify.annotations.NullMarked;
