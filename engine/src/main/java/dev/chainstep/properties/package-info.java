/** What a test author starts from: a suite, its Action classes and scenarios, and the ways to run it. */
@NullMarked
package dev.chainstep.properties;

import org.jspecify.annotations.NullMarked;
