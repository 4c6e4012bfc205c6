/** The JSON form of values, operations and traces: one form for files and for the process protocol. */
@NullMarked
package dev.chainstep.sut.internal.json;

import org.jspecify.annotations.NullMarked;
