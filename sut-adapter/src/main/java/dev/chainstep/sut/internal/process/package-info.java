/** Child processes that talk in lines of JSON: starting them, waiting for them, and ending them. */
@NullMarked
package dev.chainstep.sut.internal.process;

import org.jspecify.annotations.NullMarked;
