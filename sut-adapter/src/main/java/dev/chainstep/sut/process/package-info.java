/** Both ends of the process protocol. */
@NullMarked
package dev.chainstep.sut.process;

import org.jspecify.annotations.NullMarked;
