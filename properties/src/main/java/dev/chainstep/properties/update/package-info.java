/** The update suite: its generated configs, Action classes, scenarios and known defects. */
@NullMarked
package dev.chainstep.properties.update;

import org.jspecify.annotations.NullMarked;
