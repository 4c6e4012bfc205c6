/** What the shipped adapters can do beyond a {@link dev.chainstep.sut.Sut}. */
@NullMarked
package dev.chainstep.sut.internal;

import org.jspecify.annotations.NullMarked;
