/** What a system under test (SUT) implements, and how it is found. */
@NullMarked
package dev.chainstep.sut;

import org.jspecify.annotations.NullMarked;
