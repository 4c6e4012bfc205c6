package dev.chainstep.sut.process;

import dev.chainstep.model.Model;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.internal.process.LineBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The other end of {@code --sut exec:COMMAND}: speaks the process protocol for a Java SUT. */
public final class ProtocolServer {
    private ProtocolServer() {}

    /**
     * Answers requests until the input ends or nobody reads the replies. A request that cannot be read, and whatever
     * the SUT throws in a step, get an {@code error} reply. The caller closes the SUT.
     *
     * @throws BadInputException for a line past the length limit
     */
    public static <C extends Record> void serve(Model<C, ?> model, Sut<C> sut, InputStream in, OutputStream out) {
        RequestHandler<C> handler = new RequestHandler<>(model, sut);
        LineBuffer lines = new LineBuffer();
        byte[] scratch = new byte[LineBuffer.CHUNK];
        try (ReplyOutput replies = new ReplyOutput(out, sut.takesBatches())) {
            byte[] chunk;
            do {
                chunk = LineBuffer.readChunk(in, scratch);
                lines.add(chunk.length > 0 ? chunk : new byte[] {'\n'});
                for (byte[] line = nextLine(lines); line != null; line = nextLine(lines)) {
                    if (!isBlank(line)) {
                        replies.write(handler.answer(line));
                    }
                }
                replies.flush();
            } while (chunk.length > 0);
        } catch (IOException otherEndIsGone) {
            // Nobody is left to answer or to tell.
        }
    }

    private static byte @Nullable [] nextLine(LineBuffer lines) {
        try {
            return lines.nextLine();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("cannot read a request: " + e.getMessage(), e);
        }
    }

    private static boolean isBlank(byte[] line) {
        int blanks = 0;
        while (blanks < line.length && Character.isWhitespace(line[blanks])) {
            blanks++;
        }
        return blanks == line.length;
    }
}
