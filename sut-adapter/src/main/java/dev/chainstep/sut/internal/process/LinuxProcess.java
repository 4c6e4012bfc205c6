package dev.chainstep.sut.internal.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Linux tells of a process beyond {@link ProcessHandle}. On other systems every answer is no. */
final class LinuxProcess {
    private LinuxProcess() {}

    static boolean wasStartedWith(ProcessHandle process, String variable) {
        return read(process, "environ").contains(variable + "=");
    }

    /** It has ended with all its threads, and waits for a parent that may never ask. Java takes it for alive. */
    static boolean isZombie(ProcessHandle process) {
        String status = read(process, "status");
        return status.contains("\nState:\tZ") && status.contains("\nThreads:\t1\n");
    }

    static boolean isHeldByDebugger(ProcessHandle process) {
        return read(process, "status").contains("\nState:\tt");
    }

    private static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), file), StandardCharsets.ISO_8859_1);
        } catch (IOException goneOrNotOurs) {
            return "";
        }
    }
}
