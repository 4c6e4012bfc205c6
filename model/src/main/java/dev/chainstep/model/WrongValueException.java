package dev.chainstep.model;

import com.google.common.base.Ascii;

/** A value is not of the kind that its reader needs. */
public final class WrongValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public WrongValueException(String expected, Value found) {
        super("expected " + expected + ", found " + Ascii.truncate(quoted(found), 80, "..."));
    }

    private static String quoted(Value value) {
        boolean isString = value instanceof Value.Text || (value instanceof Numeral numeral && numeral.isQuoted());
        return isString ? "\"" + value + "\"" : value.toString();
    }
}
