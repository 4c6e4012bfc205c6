package dev.chainstep.cli;

import com.google.common.base.Strings;

/**
 * Whether an output stream is a terminal, and how wide. Java 17 cannot tell for one stream alone, so the launcher says
 * it in system properties; without them, output is plain.
 */
enum Terminal {
    STDOUT("chainstep.stdout.columns"),
    STDERR("chainstep.stderr.columns");

    private final String property;

    Terminal(String property) {
        this.property = property;
    }

    boolean showsColour() {
        return columns() > 0 && Strings.isNullOrEmpty(System.getenv("NO_COLOR"));
    }

    /** 0 for a pipe, a file or a dumb terminal. */
    int columns() {
        return "dumb".equals(System.getenv("TERM")) ? 0 : Integer.getInteger(property, 0);
    }
}
