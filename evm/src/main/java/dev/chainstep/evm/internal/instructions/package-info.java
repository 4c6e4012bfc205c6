/** The instructions, a file to a subject. Their fixed gas and stack bounds are checked before they run. */
@NullMarked
package dev.chainstep.evm.internal.instructions;

import org.jspecify.annotations.NullMarked;
