/** What the modules share and users have no need of. It may change in any release. */
@NullMarked
package dev.chainstep.model.internal;

import org.jspecify.annotations.NullMarked;
