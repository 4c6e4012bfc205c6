package dev.chainstep.sut.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.chainstep.model.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines of one conversation, for one thread at a time. A parser for each line would copy its
 * table of names whenever the line has a new key.
 */
public final class LineParser {
    private final CurrentLine input = new CurrentLine();
    private @Nullable JsonParser parser;

    /** The same as {@link JsonText#parse(byte[])}. */
    public Value parse(byte[] line) {
        Value value = oneObject(line);
        if (value != null) {
            return value;
        }
        // A line that is anything else is read on its own, which names what is wrong with it.
        parser = null;
        return JsonText.parse(line);
    }

    private @Nullable Value oneObject(byte[] line) {
        int length = line.length > 0 && line[line.length - 1] == '\r' ? line.length - 1 : line.length;
        if (length < 2 || line[0] != '{' || line[1] != '"') {
            return null;
        }
        input.show(line, length);
        try {
            JsonParser current = parser == null ? JsonText.FACTORY.createParser(input) : parser;
            parser = current;
            Value value = current.nextToken() == JsonToken.START_OBJECT ? new ValueParser(current).read() : null;
            return input.available() == 0 && current.releaseBuffered(OutputStream.nullOutputStream()) == 0
                    ? value
                    : null;
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    private static final class CurrentLine extends ByteArrayInputStream {
        CurrentLine() {
            super(new byte[0]);
        }

        void show(byte[] line, int length) {
            buf = line;
            pos = 0;
            count = length;
        }
    }
}
