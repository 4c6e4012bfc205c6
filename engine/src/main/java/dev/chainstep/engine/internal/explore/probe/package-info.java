/**
 * Probes in a model's bytecode, with no agent. Each class of the model gets a copy beside it, whose static methods do
 * what its methods do, to the same objects, and tell a listener of each branch and comparison. No verdict rests on them.
 */
@NullMarked
package dev.chainstep.engine.internal.explore.probe;

import org.jspecify.annotations.NullMarked;
