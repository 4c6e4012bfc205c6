package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams the traces of a file: a header, then its steps, then the next header. Anything wrong with the file is a
 * {@link BadInputException} that names file, line and cause.
 */
public final class TraceReader implements AutoCloseable {
    private final String source;
    private final JsonParser parser;
    private @Nullable Value ahead;
    private int aheadLine = 1;
    private int line = 1;
    private boolean anyHeader;
    private boolean ended;

    interface Opener {
        InputStream open() throws IOException;
    }

    public TraceReader(String source, InputStream bytes) throws IOException {
        this.source = source;
        parser = JsonText.FACTORY.createParser(bytes);
    }

    /** A name that ends in {@code .gz} is gzipped. */
    public static TraceReader open(Path file) {
        return open(file.toString(), () -> Files.newInputStream(file));
    }

    static TraceReader open(String name, Opener opener) {
        try {
            InputStream bytes = opener.open();
            try {
                return new TraceReader(name, TraceWriter.isGzipped(name) ? new GZIPInputStream(bytes, 1 << 16) : bytes);
            } catch (IOException e) {
                bytes.close();
                throw e;
            }
        } catch (FileSystemException e) {
            throw new BadInputException(name + ": " + FileErrors.explain(e), e);
        } catch (IOException e) {
            throw new BadInputException(name + ":1: " + FileErrors.explain(e), e);
        }
    }

    /** The next trace's header, once all the steps before it are read; null at the end of the file. */
    public @Nullable TraceHeader nextHeader() {
        Value next = peek();
        if (next == null) {
            if (!anyHeader) {
                throw error("the file is empty");
            }
            return null;
        }
        take();
        if (!TraceHeader.isHeader(next)) {
            throw error("a trace must start with a header line, which has \"chainstep\", \"system\" and \"config\""
                    + (source.endsWith(".json") ? "; a work unit's fixture is replayed by unit --fixture" : ""));
        }
        anyHeader = true;
        ended = false;
        return at(() -> TraceHeader.read(next));
    }

    /** The next step of the current trace; null at its end. */
    public @Nullable TraceStep nextStep(OperationForm operations) {
        Value next = nextStepLine();
        if (next == null) {
            return null;
        }
        if (ended) {
            throw error("a step follows one with an \"error\", which ends its trace");
        }
        TraceStep step = at(() -> TraceStep.read(next, operations));
        ended = step.error() != null;
        return step;
    }

    /** The same as it stands in the file, for a reader that knows no system. */
    public @Nullable Value nextStepLine() {
        Value next = peek();
        if (next == null || TraceHeader.isHeader(next)) {
            return null;
        }
        take();
        return next;
    }

    /** Runs code that interprets the line just read, and gives its {@link IllegalArgumentException} a place. */
    public <T> T at(Supplier<T> interpret) {
        try {
            return interpret.get();
        } catch (IllegalArgumentException e) {
            throw new BadInputException(place() + ": " + e.getMessage(), e);
        }
    }

    /** An error about the line just read. */
    public BadInputException error(String cause) {
        return new BadInputException(place() + ": " + cause);
    }

    /** {@code file:line} of the line just read. */
    public String place() {
        return source + ":" + line;
    }

    private void take() {
        ahead = null;
        line = aheadLine;
    }

    private @Nullable Value peek() {
        if (ahead != null) {
            return ahead;
        }
        boolean inside = false;
        try {
            JsonToken token = parser.nextToken();
            if (token != null) {
                aheadLine = parser.currentTokenLocation().getLineNr();
                inside = true;
                checkArgument(
                        token == JsonToken.START_OBJECT,
                        "expected a JSON object, one for the header and one for each step");
                ahead = new ValueParser(parser).read();
            }
            return ahead;
        } catch (JsonProcessingException e) {
            throw unreadable(ValueParser.explain(e), inside, e);
        } catch (IOException e) {
            throw unreadable(FileErrors.explain(e), inside, e);
        } catch (IllegalArgumentException e) {
            throw unreadable(String.valueOf(e.getMessage()), inside, e);
        }
    }

    /** An unclosed brace shows only on a later line, so the start of the object is named too. */
    private BadInputException unreadable(String cause, boolean inside, Exception e) {
        int at = parser.currentLocation().getLineNr();
        if (!inside || at <= aheadLine) {
            return new BadInputException(source + ":" + Math.max(at, aheadLine) + ": " + cause, e);
        }
        return new BadInputException(source + ":" + aheadLine + ": " + cause + " (noticed on line " + at + ")", e);
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
