package dev.chainstep.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The bounds, all inclusive, within which a component is derived and shrunk. {@code min} and {@code max} are for the
 * integers in it, and the sizes for its own length as a collection, a text or bytes. A trace file may go beyond them.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface Range {
    long min() default Long.MIN_VALUE;

    long max() default Long.MAX_VALUE;

    int minSize() default 0;

    int maxSize() default Integer.MAX_VALUE;
}
