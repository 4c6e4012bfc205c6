/** What a run found and covered, as data and as text. */
@NullMarked
package dev.chainstep.properties.report;

import org.jspecify.annotations.NullMarked;
