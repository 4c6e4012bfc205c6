package dev.chainstep.sut.evm.contracts.internal.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A source file. Its text is empty if it cannot be found, or has changed since the build. */
public final class SourceFile {
    private final String path;
    private final Supplier<String> bytes;
    private final Supplier<int[]> lineStarts;

    SourceFile(String path, Supplier<byte[]> content) {
        this.path = path;
        this.bytes = Suppliers.memoize(() -> new String(content.get(), ISO_8859_1));
        this.lineStarts = Suppliers.memoize(() -> IntStream.rangeClosed(0, bytes().length())
                .filter(at -> at == 0 || bytes().charAt(at - 1) == '\n')
                .toArray());
    }

    /** As the compiler was given it. */
    public String path() {
        return path;
    }

    public boolean hasText() {
        return !bytes().isEmpty();
    }

    /** The text with a character for each byte, since source maps count bytes. */
    String bytes() {
        return bytes.get();
    }

    public List<String> lines() {
        return List.of(new String(bytes().getBytes(ISO_8859_1), UTF_8).split("\r?\n", -1));
    }

    /** Counted from 1. */
    int lineAt(int offset) {
        int found = Arrays.binarySearch(lineStarts.get(), offset);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
