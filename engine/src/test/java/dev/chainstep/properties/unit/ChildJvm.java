package dev.chainstep.properties.unit;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.List;

/** The command that runs a test class in a JVM of its own. */
final class ChildJvm {
    private ChildJvm() {}

    static List<String> command(Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return ImmutableList.<String>builder()
                .add(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", System.getProperty("java.class.path"))
                .add(main.getName())
                .add(arguments)
                .build();
    }
}
