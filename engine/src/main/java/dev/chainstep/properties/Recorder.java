package dev.chainstep.properties;

import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;

/** Writes traces, as the SUT ran them, to one file that appears when the recorder is closed. */
public final class Recorder implements AutoCloseable {
    private final Path file;
    private final TraceWriter writer;
    private boolean empty = true;

    public Recorder(Path file) {
        this.file = file;
        try {
            writer = new TraceWriter(file);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    public synchronized void write(Iterable<Value> lines) {
        try {
            for (Value line : lines) {
                writer.write(line);
                empty = false;
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    @Override
    public synchronized void close() {
        try (writer) {
            if (!empty) {
                writer.commit();
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private BadInputException unwritable(IOException e) {
        return new BadInputException(file + ": cannot write the recording: " + FileErrors.explain(e), e);
    }
}
