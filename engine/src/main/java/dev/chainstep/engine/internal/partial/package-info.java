/** How a rule that reads what a partial SUT does not report is cut short. */
@NullMarked
package dev.chainstep.engine.internal.partial;

import org.jspecify.annotations.NullMarked;
