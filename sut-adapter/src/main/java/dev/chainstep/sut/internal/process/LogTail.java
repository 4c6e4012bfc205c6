package dev.chainstep.sut.internal.process;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** The end of a log of any length, in constant memory. */
final class LogTail {
    private static final int BYTES = 4096;
    private static final int LINES = 20;

    private byte[] tail = {};
    private long length;

    synchronized void add(byte[] chunk) {
        int fresh = Math.min(chunk.length, BYTES);
        int kept = Math.min(tail.length, BYTES - fresh);
        tail = Arrays.copyOfRange(tail, tail.length - kept, tail.length + fresh);
        System.arraycopy(chunk, chunk.length - fresh, tail, kept, fresh);
        length += chunk.length;
    }

    synchronized long length() {
        return length;
    }

    synchronized void forgetUpTo(long position) {
        tail = Arrays.copyOfRange(tail, (int) Math.max(0, tail.length - (length - position)), tail.length);
    }

    synchronized String text() {
        List<String> lines = new String(tail, StandardCharsets.UTF_8).lines().toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - LINES), lines.size()));
    }
}
