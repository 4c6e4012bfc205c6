/** Contracts as a system of the engine's: the SUT, its properties, and the words and shortcuts for its traces. */
@NullMarked
package dev.chainstep.sut.evm.contracts.internal.suite;

import org.jspecify.annotations.NullMarked;
