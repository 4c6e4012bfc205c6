package dev.chainstep.cli;

import dev.chainstep.properties.report.Printable;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Takes what classes from {@code --classpath} print or log, and keeps its end, as is done for a process. */
final class PluginOutput extends ByteArrayOutputStream {
    private static final int KEPT_BYTES = 4096;
    private static final int SHOWN_LINES = 20;

    /** Standard error itself. */
    static final PrintStream STDERR =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

    private static volatile boolean shown;

    /** Takes the place of {@link System#out} and {@link System#err}. */
    static PluginOutput capture() {
        PluginOutput output = new PluginOutput();
        PrintStream stream = new PrintStream(output, true, StandardCharsets.UTF_8);
        System.setOut(stream);
        System.setErr(stream);
        return output;
    }

    /** Whether all of it goes on to standard error from now on. */
    static void show(boolean all) {
        shown = all;
    }

    @Override
    public synchronized void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (shown) {
            STDERR.write(bytes, offset, length);
            return;
        }
        super.write(bytes, offset, length);
        if (count > 2 * KEPT_BYTES) {
            System.arraycopy(buf, count - KEPT_BYTES, buf, 0, KEPT_BYTES);
            count = KEPT_BYTES;
        }
    }

    void tell(PrintWriter err, boolean passed) {
        List<String> lines = toString(StandardCharsets.UTF_8).lines().toList();
        if (!lines.isEmpty()) {
            err.println("your classes printed something, which -v shows" + (passed ? "" : "; it ends with:"));
            lines.subList(Math.max(0, lines.size() - (passed ? 0 : SHOWN_LINES)), lines.size())
                    .forEach(line -> err.println("  | " + Printable.line(line)));
        }
    }
}
