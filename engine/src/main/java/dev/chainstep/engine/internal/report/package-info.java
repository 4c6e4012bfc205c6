/** The stored form of a run, the merging of runs, and the page, XML and Markdown that are written from it. */
@NullMarked
package dev.chainstep.engine.internal.report;

import org.jspecify.annotations.NullMarked;
