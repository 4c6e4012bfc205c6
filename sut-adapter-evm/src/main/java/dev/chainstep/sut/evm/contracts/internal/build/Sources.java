package dev.chainstep.sut.evm.contracts.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chainstep.evm.internal.crypto.Keccak;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Finds the text of source files: in the build if it holds them, or else in the project around it. */
final class Sources {
    private static final byte[] NO_TEXT = {};

    private final List<Path> roots = new ArrayList<>();
    private final Map<String, SourceFile> files = new ConcurrentHashMap<>();

    Sources(Path build) {
        for (Path folder = build.toAbsolutePath().normalize(); folder != null; folder = folder.getParent()) {
            roots.add(folder);
        }
        roots.add(Path.of("").toAbsolutePath());
    }

    /** @param known what the build says of the file: its {@code content}, its {@code keccak256}, or nothing */
    SourceFile file(String name, Node known) {
        return files.computeIfAbsent(name + known.text("keccak256"), key -> {
            String path = onDisk(name);
            return new SourceFile(
                    path,
                    () -> known.has("content")
                            ? known.text("content").getBytes(UTF_8)
                            : find(path, known.text("keccak256")));
        });
    }

    /** Hardhat leaves out node_modules, and from version 3 on has roots of its own. */
    private String onDisk(String name) {
        String path = name.replaceFirst("^project/|^npm/((?:@[^/]+/)?[^/@]+)@[^/]+(/)", "$1$2");
        return Stream.of(name, path, "node_modules/" + path)
                .filter(each -> roots.stream().anyMatch(root -> new File(root.toFile(), each).isFile()))
                .findFirst()
                .orElse(name);
    }

    private byte[] find(String path, String hash) {
        for (Path root : roots) {
            byte[] text = read(root, path);
            if (text.length > 0 && (hash.isEmpty() || hash.equals(hashOf(text)))) {
                return text;
            }
            // Foundry hands the compiler Unix line ends.
            byte[] unix = new String(text, UTF_8).replace("\r\n", "\n").getBytes(UTF_8);
            if (hash.equals(hashOf(unix))) {
                return unix;
            }
        }
        return NO_TEXT;
    }

    private static String hashOf(byte[] text) {
        return "0x" + HexFormat.of().formatHex(Keccak.of(text).toBytes());
    }

    private static byte[] read(Path folder, String path) {
        try {
            // The text ends up in reports, so a build may not name just any file.
            return path.endsWith(".sol") ? Files.readAllBytes(folder.resolve(path)) : NO_TEXT;
        } catch (IOException | InvalidPathException notThere) {
            return NO_TEXT;
        }
    }
}
