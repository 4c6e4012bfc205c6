package dev.chainstep.properties;

import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes traces, as the SUT ran them, to one file that appears when the recorder is closed. It replaces an
 * earlier recording or an empty file, and refuses with {@link BadInputException} to replace anything else. */
public final class Recorder implements AutoCloseable {
    private final Path file;
    private final TraceWriter writer;
    private boolean empty = true;

    public Recorder(Path file) {
        this.file = file;
        try {
            refuseAllButARecording();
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
                // Again, since a run can take hours.
                refuseAllButARecording();
                writer.commit();
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private void refuseAllButARecording() throws IOException {
        if (Files.isSymbolicLink(file)) {
            throw refused("it is a link");
        } else if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw refused("it is no plain file");
        } else if (Files.exists(file) && Files.size(file) > 0) {
            try (TraceReader reader = TraceReader.open(file)) {
                for (TraceHeader header = reader.nextHeader(); header != null; header = reader.nextHeader()) {
                    readRecordedTrace(header, reader);
                }
            } catch (BadInputException e) {
                throw refused("this is none: " + e.getMessage());
            }
        }
    }

    private static void readRecordedTrace(TraceHeader header, TraceReader reader) {
        if (header.meta() != null && header.meta().asFields().get("property") != null) {
            throw reader.error("a saved failure");
        }
        Value step = reader.nextStepLine();
        if (step == null && header.state() == null) {
            throw reader.error("a header with nothing recorded");
        }
        for (; step != null; step = reader.nextStepLine()) {
            if (step.asFields().get("outcome") == null && step.asFields().get("error") == null) {
                throw reader.error("a step of a script");
            }
        }
    }

    private BadInputException refused(String why) {
        return new BadInputException(file + ": only a recording may be replaced, and " + why);
    }

    private BadInputException unwritable(IOException e) {
        return new BadInputException(file + ": cannot write the recording: " + FileErrors.explain(e), e);
    }
}
