/** What the built-in nodes are made of: tables with a journal, which roll back and restart. */
@NullMarked
package dev.chainstep.simulator.internal.node;

import org.jspecify.annotations.NullMarked;
