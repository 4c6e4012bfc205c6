package dev.chainstep.sut.internal.json;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;

/** I/O errors in a user's words. */
public final class FileErrors {
    private FileErrors() {}

    public static String explain(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof FileAlreadyExistsException exists) {
            return exists.getFile() + " is in the way";
        } else if (e instanceof FileSystemException problem && problem.getReason() != null) {
            return problem.getReason();
        } else if (e instanceof ZipException) {
            return "broken gzip: " + e.getMessage();
        } else if (e instanceof EOFException) {
            return "broken gzip: the file is empty or cut off";
        }
        return String.valueOf(e.getMessage());
    }
}
