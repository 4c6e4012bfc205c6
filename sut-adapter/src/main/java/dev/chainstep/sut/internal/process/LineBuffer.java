package dev.chainstep.sut.internal.process;

import com.google.common.base.Ascii;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts bytes that arrive in chunks into lines of bounded length. */
public final class LineBuffer {
    public static final int CHUNK = 1 << 16;
    static final int MAX_BYTES = JsonText.MAX_CHARACTERS;
    private static final int SHOWN = 200;

    private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
    private byte[] chunk = {};
    private int position;

    /** What the stream has ready, once it has anything; empty at its end. */
    public static byte[] readChunk(InputStream in, byte[] scratch) throws IOException {
        return Arrays.copyOf(scratch, Math.max(0, in.read(scratch)));
    }

    /** The start of a line, to quote in a message. */
    static String excerpt(byte[] line) {
        String start = new String(line, 0, Math.min(line.length, 4 * SHOWN), StandardCharsets.UTF_8);
        return Ascii.truncate(start.stripTrailing(), SHOWN, "...");
    }

    /** Takes more bytes, after {@link #nextLine} has returned null. */
    public void add(byte[] more) {
        chunk = more;
        position = 0;
    }

    /** The next line without its line feed, or null if more bytes are needed. */
    public byte @Nullable [] nextLine() {
        int start = position;
        int end = start;
        while (end < chunk.length && chunk[end] != '\n') {
            end++;
        }
        boolean complete = end < chunk.length;
        position = complete ? end + 1 : end;
        if (complete && unfinished.size() == 0) {
            return Arrays.copyOfRange(chunk, start, end);
        }
        if (unfinished.size() + end - start > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "a line is longer than the limit of " + (MAX_BYTES >> 20) + " MiB: " + excerpt(takeUnfinished()));
        }
        unfinished.write(chunk, start, end - start);
        return complete ? takeUnfinished() : null;
    }

    /** Removes what has come since the last line feed. */
    byte[] takeUnfinished() {
        byte[] line = unfinished.toByteArray();
        unfinished.reset();
        return line;
    }
}
