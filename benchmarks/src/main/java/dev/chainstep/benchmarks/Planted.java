package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.sut.Sut;
import io.vavr.control.Try;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * A system with no Actions, and bugs planted in its SUT. It is one source file: a {@link SystemProvider} with a list
 * {@code BUGS}, and a nested {@code Contract} that is made with the name of a bug, or {@code none}.
 */
record Planted(Class<?> type) {
    static final String CLEAN = "none";

    /** Compiles each {@code NAME/Name.java} of a folder. */
    static List<Planted> in(Path folder) throws IOException {
        Path classes = Files.createDirectories(Path.of("benchmarks/target/planted"));
        List<Path> sources;
        try (Stream<Path> files = Files.walk(folder, 2)) {
            sources = files.filter(file -> file.toString().endsWith(".java") && !folder.equals(file.getParent()))
                    .sorted()
                    .toList();
        }
        List<String> words = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
        sources.forEach(source -> words.add(source.toString()));
        checkState(ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(String[]::new)) == 0);
        ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
        return sources.stream()
                .map(source -> source.getFileName().toString().replace(".java", ""))
                .map(name -> new Planted(Try.of(() -> loader.loadClass(name)).get()))
                .toList();
    }

    List<String> bugs() {
        return Try.of(() -> (List<?>) type.getField("BUGS").get(null)).get().stream()
                .map(String::valueOf)
                .toList();
    }

    @SuppressWarnings("unchecked")
    Suite<Record, ?> with(String bug) {
        SystemProvider system = Try.of(
                        () -> (SystemProvider) type.getConstructor().newInstance())
                .get();
        return ((Suite<Record, ?>) system.suite()).withSut(() -> (Sut<Record>) type.getClassLoader()
                .loadClass(type.getName() + "$Contract")
                .getConstructor(String.class)
                .newInstance(bug));
    }
}
