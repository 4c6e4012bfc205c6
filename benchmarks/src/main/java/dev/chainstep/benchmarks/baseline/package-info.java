/** The baseline: jqwik chains as its user guide teaches them, on the same models and nodes, with none of the engine. */
@NullMarked
package dev.chainstep.benchmarks.baseline;

import org.jspecify.annotations.NullMarked;
