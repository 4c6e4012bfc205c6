/** Mutation testing of the built-in nodes: two plugins for PIT, and the score. See docs/mutation.md. */
@NullMarked
package dev.chainstep.benchmarks.mutants;

import org.jspecify.annotations.NullMarked;
