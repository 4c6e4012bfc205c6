package dev.chainstep.cli;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.SutProvider;
import io.vavr.control.Try;
import java.io.File;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The systems and SUTs on the class path: the shipped ones and a user's own, found alike. */
final class Plugins {
    @Option(
            names = "--classpath",
            paramLabel = "PATH",
            description = "Jars or folders with your systems, actions and adapters.")
    private List<String> classpath = new ArrayList<>();

    private @Nullable ClassLoader loader;
    private final SortedMap<String, SystemProvider> systems = new TreeMap<>();

    /** By name. A user's system replaces a shipped one of the same name. */
    SortedMap<String, SystemProvider> systems() {
        if (systems.isEmpty()) {
            load(SystemProvider.class).forEach(provider -> systems.put(provider.name(), provider));
        }
        return systems;
    }

    Suite<?, ?> suite(String name) {
        SystemProvider provider = systems().get(name);
        if (provider == null) {
            throw new BadInputException(Names.unknown("system", name, systems.keySet())
                    + (classpath.isEmpty()
                            ? " (a system of your own needs --classpath, and contracts --contracts and --deploy)"
                            : ""));
        }
        return provider.suite();
    }

    /** The named systems, or all. */
    List<Suite<?, ?>> suites(List<String> names) {
        return (names.isEmpty() ? systems().keySet() : names)
                .stream().distinct().<Suite<?, ?>>map(this::suite).toList();
    }

    List<SutProvider> suts() {
        return load(SutProvider.class);
    }

    /** The options that give another command the same plug-ins. */
    List<String> words() {
        return classpath.stream()
                .flatMap(path -> Stream.of("--classpath", path))
                .toList();
    }

    private <T> List<T> load(Class<T> service) {
        if (loader == null) {
            URL[] entries = classpath.stream()
                    .flatMap(Splitter.on(File.pathSeparatorChar).omitEmptyStrings()::splitToStream)
                    .flatMap(Plugins::entries)
                    .map(entry -> Try.of(() -> entry.toUri().toURL()).get())
                    .toArray(URL[]::new);
            loader = new ClassPathLoader(entries);
            Thread.currentThread().setContextClassLoader(loader);
        }
        try {
            return ImmutableList.copyOf(ServiceLoader.load(service, loader));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new BadInputException(
                    "--classpath: " + e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause()), e);
        }
    }

    /** As for {@code java}, {@code lib/*} stands for the jars in a folder. */
    private static Stream<Path> entries(String typed) {
        File entry = new File(typed).getAbsoluteFile();
        File[] found = entry.getName().equals("*")
                ? entry.getParentFile().listFiles((folder, name) -> name.endsWith(".jar"))
                : new File[] {entry};
        if (found == null || found.length == 0 || !found[0].canRead()) {
            throw new BadInputException("--classpath " + typed + ": no such file or folder that can be read");
        }
        return Arrays.stream(found).sorted().map(File::toPath);
    }
}
