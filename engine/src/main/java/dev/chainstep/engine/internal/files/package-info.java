/** Checks, replays and shrinks the traces in files. */
@NullMarked
package dev.chainstep.engine.internal.files;

import org.jspecify.annotations.NullMarked;
