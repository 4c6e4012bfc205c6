package dev.chainstep.cli;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** The archive's launcher in a folder, with a jar that stands for the tests' class path. */
record Installed(Path folder) {
    record Ended(int status, String out, String err) {}

    static Installed in(Path folder) throws IOException {
        Path home = folder.resolve("the archive");
        for (String file : List.of("bin/chainstep", "lib/launch.sh", "lib/jvm.options")) {
            Files.createDirectories(home.resolve(file).getParent());
            Files.copy(Path.of("src/main/dist", file), home.resolve(file));
        }
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Splitter.on(File.pathSeparatorChar)
                        .splitToStream(System.getProperty("java.class.path"))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(home.resolve("lib/chainstep.jar")), manifest).close();
        Files.createSymbolicLink(folder.resolve("chainstep"), home.resolve("bin/chainstep"));
        return new Installed(folder);
    }

    /** Runs shell commands in the folder, where {@code ./chainstep} is a link to the launcher. */
    Ended run(String script) throws IOException, InterruptedException {
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        ProcessBuilder shell = new ProcessBuilder(
                        "sh",
                        Files.writeString(folder.resolve("script"), script).toString())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        shell.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        int status = shell.start().waitFor();
        return new Ended(status, Files.readString(out), Files.readString(err));
    }
}
