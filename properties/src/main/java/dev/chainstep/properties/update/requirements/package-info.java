/** The requirements of the update system, its labels and its narrator. They see only config, operations and what the SUT showed. */
@NullMarked
package dev.chainstep.properties.update.requirements;

import org.jspecify.annotations.NullMarked;
