package dev.chainstep.sut.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Ascii;
import dev.chainstep.model.Value;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Writes JSON lines to a file that appears whole or not at all. */
public final class TraceWriter implements Closeable {
    private final AtomicFile file;
    private final JsonGenerator out;

    public TraceWriter(Path target) throws IOException {
        file = new AtomicFile(target);
        OutputStream bytes = Files.newOutputStream(file.draft());
        out = JsonText.FACTORY.createGenerator(isGzipped(target.toString()) ? new GZIPOutputStream(bytes) : bytes);
        out.setRootValueSeparator(null);
    }

    static boolean isGzipped(String name) {
        return Ascii.toLowerCase(name).endsWith(".gz");
    }

    public void write(Value line) throws IOException {
        JsonText.write(line, out);
        out.writeRaw('\n');
    }

    /** Puts the file in place. Closing without this discards what was written. */
    public void commit() throws IOException {
        out.close();
        file.commit();
    }

    /** Like {@link #commit}, under another name in the same folder. */
    public void commitAs(Path target) throws IOException {
        out.close();
        file.commitAs(target);
    }

    @Override
    public void close() throws IOException {
        try (file) {
            out.close();
        }
    }
}
