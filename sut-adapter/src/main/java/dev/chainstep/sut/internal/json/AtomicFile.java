package dev.chainstep.sut.internal.json;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file that is written beside its place and then moved there, so that no reader ever sees half of it. */
public final class AtomicFile implements Closeable {
    private final Path target;
    private final Path draft;

    public AtomicFile(Path target) throws IOException {
        this.target = target.toAbsolutePath();
        Path folder = Files.createDirectories(requireNonNull(this.target.getParent()));
        // Not createTempFile, whose owner-only permissions would stay with the finished file.
        draft = Files.createFile(folder.resolve(".chainstep-" + java.util.UUID.randomUUID() + ".tmp"));
    }

    public static void write(Path target, String text) throws IOException {
        try (AtomicFile file = new AtomicFile(target)) {
            Files.write(file.draft, text.getBytes(StandardCharsets.UTF_8));
            file.commit();
        }
    }

    public Path draft() {
        return draft;
    }

    public void commit() throws IOException {
        commitAs(target);
    }

    public void commitAs(Path place) throws IOException {
        Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(draft);
    }
}
