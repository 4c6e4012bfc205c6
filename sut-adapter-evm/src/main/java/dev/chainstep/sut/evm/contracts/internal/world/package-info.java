/** Contracts as a world for the engine's explorer: how calls are drawn, and what the EVM signals of each. */
@NullMarked
package dev.chainstep.sut.evm.contracts.internal.world;

import org.jspecify.annotations.NullMarked;
