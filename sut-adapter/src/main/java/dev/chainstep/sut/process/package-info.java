/** Both ends of the process protocol, and the child process that carries its lines. */
@NullMarked
package dev.chainstep.sut.process;

import org.jspecify.annotations.NullMarked;
