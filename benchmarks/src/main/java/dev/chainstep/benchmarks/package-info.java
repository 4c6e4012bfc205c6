/** Measures what docs/performance.md shows. Each section runs in a JVM of its own and prints Markdown tables. */
@NullMarked
package dev.chainstep.benchmarks;

import org.jspecify.annotations.NullMarked;
