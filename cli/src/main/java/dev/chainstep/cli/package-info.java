/** The command line: options, exit statuses and output. The work itself is done in the properties module. */
@NullMarked
package dev.chainstep.cli;

import org.jspecify.annotations.NullMarked;
