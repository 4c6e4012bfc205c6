package dev.chainstep.sut.process;

import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** Where a server writes its replies. One that is held back would have a hang or a death blamed on its step. */
final class ReplyOutput implements AutoCloseable {
    private static final int BUFFER_BYTES = 2048;
    private static final long LONGEST_WAIT_MILLIS = 20;

    private final OutputStream out;
    private final @Nullable Timer flusher;

    /** In batches, replies leave when the buffer is full, when no request is waiting, and during a slow step. */
    ReplyOutput(OutputStream out, boolean inBatches) {
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
        flusher = inBatches ? new Timer("chainstep-flusher", true) : null;
        if (flusher != null) {
            flusher.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            flushQuietly();
                        }
                    },
                    LONGEST_WAIT_MILLIS,
                    LONGEST_WAIT_MILLIS);
        }
    }

    void write(Value reply) throws IOException {
        out.write(JsonText.writeLine(reply));
        if (flusher == null) {
            flush();
        }
    }

    void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() {
        if (flusher != null) {
            flusher.cancel();
        }
        flushQuietly();
    }

    private void flushQuietly() {
        try {
            flush();
        } catch (IOException otherEndIsGone) {
            // The server finds out at its next write.
        }
    }
}
