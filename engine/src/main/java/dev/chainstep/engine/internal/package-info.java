/** Ties the API to the parts below, each of which has one job. All of it may change in any release. */
@NullMarked
package dev.chainstep.engine.internal;

import org.jspecify.annotations.NullMarked;
