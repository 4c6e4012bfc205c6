package dev.chainstep.sut.evm.contracts.internal.build;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the three forms in which builds are stored. */
final class BuildReader {
    private static final String BUILD_INFO = "build-info";
    private static final String FORMS = "Foundry's out, Hardhat's artifacts, or a file of solc's standard JSON output";

    private final Path path;
    private final Sources sources;
    private final Map<String, Artifact> artifacts = new LinkedHashMap<>();
    private final Map<Path, Node> buildInfos = new ConcurrentHashMap<>();

    /** What leads from a contract's code to its source. */
    private record Debugging(Node evm, Map<Integer, SourceFile> files) {}

    BuildReader(Path path) {
        this.path = path;
        this.sources = new Sources(path);
    }

    List<Artifact> read() {
        if (path.toString().endsWith(".sol") && Files.isRegularFile(path)) {
            throw new BadInputException(path + ": this is a source; compile it, and name its build: " + FORMS);
        } else if (!Files.isDirectory(path)) {
            readStandardOutput(Node.read(path));
        } else if (Files.exists(path.resolve("foundry.toml")) || Files.exists(path.resolve("package.json"))) {
            throw new BadInputException(path + ": this is a project; name its build: " + FORMS);
        } else {
            jsonFiles(path).stream()
                    .filter(file -> !file.startsWith(path.resolve(BUILD_INFO))
                            && !file.toString().endsWith(".dbg.json"))
                    .forEach(file -> readArtifact(file, Node.read(file)));
        }
        if (artifacts.isEmpty()) {
            throw new BadInputException(path + ": no compiled contracts here; expected " + FORMS);
        }
        return List.copyOf(artifacts.values());
    }

    private void readStandardOutput(Node whole) {
        // A build-info file wraps the same output.
        Node output = whole.has("output") ? whole.at("output") : whole;
        if (whole.has("abi")) {
            throw new BadInputException(path + ": this is one artifact; name the whole build: " + FORMS);
        }
        for (Node error : output.at("errors").items()) {
            if (error.text("severity").equals("error")) {
                throw new BadInputException(path + ": the compiler failed: " + error.text("message"));
            }
        }
        Supplier<Map<Integer, SourceFile>> files =
                Suppliers.memoize(() -> numbered(output, whole.at("input", "sources")));
        output.at("contracts")
                .fields()
                .forEach((source, contracts) -> contracts.fields().forEach((name, contract) -> {
                    Node evm = contract.at("evm");
                    add(path, source, name, contract, evm, () -> new Debugging(evm, files.get()));
                }));
    }

    private void readArtifact(Path file, Node artifact) {
        if (artifact.has("abi") && artifact.has("contractName")) {
            String source = artifact.text(artifact.has("inputSourceName") ? "inputSourceName" : "sourceName");
            String name = artifact.text("contractName");
            add(file, source, name, artifact, artifact, () -> inHardhatBuildInfo(file, artifact, source, name));
        } else if (artifact.has("abi")) {
            Map<String, Node> target =
                    artifact.at("metadata", "settings", "compilationTarget").fields();
            String source = target.keySet().stream()
                    .findFirst()
                    .orElseGet(() -> file.getName(file.getNameCount() - 2).toString());
            // With several compilers or profiles, the file is Name.0.8.20.json or Name.profile.json.
            String name = file.getFileName().toString().replaceFirst("\\..*", "");
            add(
                    file,
                    source,
                    name,
                    artifact,
                    artifact,
                    () -> new Debugging(artifact, foundryFiles(file, artifact, source)));
        }
    }

    private void add(Path file, String source, String name, Node contract, Node evm, Supplier<Debugging> debugging) {
        Supplier<Debugging> once = Suppliers.memoize(debugging::get);
        try {
            Artifact artifact = new Artifact(
                    name,
                    source,
                    AbiReader.read(contract.at("abi")),
                    bytecode(evm, "bytecode", once),
                    bytecode(evm, "deployedBytecode", once));
            artifacts.put(artifact.fullName(), artifact);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file + ": the bytecode of " + name + " is not hex: " + e.getMessage(), e);
        }
    }

    private static Bytecode bytecode(Node evm, String part, Supplier<Debugging> debugging) {
        return new Bytecode(
                evm.text(part) + evm.text(part, "object"),
                code -> new SourceMap(
                        code,
                        debugging.get().evm().text(part, "sourceMap"),
                        debugging.get().files()));
    }

    /** Hardhat 2 points at one file from {@code Name.dbg.json}; Hardhat 3 names a pair of them. */
    private Debugging inHardhatBuildInfo(Path file, Node artifact, String source, String name) {
        Node input;
        Node output;
        if (artifact.has("buildInfoId")) {
            input = buildInfo(path.resolve(BUILD_INFO).resolve(artifact.text("buildInfoId") + ".json"));
            output = buildInfo(path.resolve(BUILD_INFO).resolve(artifact.text("buildInfoId") + ".output.json"));
        } else {
            Node pointer = buildInfo(file.resolveSibling(MoreFiles.getNameWithoutExtension(file) + ".dbg.json"));
            input = output =
                    buildInfo(file.resolveSibling(pointer.text("buildInfo").replace('\\', '/')));
        }
        return new Debugging(
                output.at("output", "contracts", source, name, "evm"),
                numbered(output.at("output"), input.at("input", "sources")));
    }

    /** Each partial rebuild numbers the files anew. The artifact's own is the one that was written with it. */
    private Map<Integer, SourceFile> foundryFiles(Path file, Node artifact, String source) {
        String id = artifact.text("id");
        Node known = artifact.at("metadata", "sources");
        Map<Integer, SourceFile> files = new HashMap<>();
        put(files, id, source, known);
        jsonFiles(path.resolve(BUILD_INFO)).stream()
                .filter(info -> buildInfo(info).text("source_id_to_path", id).equals(source))
                .min(Comparator.comparingLong(info ->
                        Math.abs(info.toFile().lastModified() - file.toFile().lastModified())))
                .ifPresent(info -> buildInfo(info)
                        .at("source_id_to_path")
                        .fields()
                        .forEach((number, name) -> put(files, number, name.text(), known)));
        return files;
    }

    private Map<Integer, SourceFile> numbered(Node output, Node known) {
        Map<Integer, SourceFile> files = new HashMap<>();
        output.at("sources").fields().forEach((source, entry) -> put(files, entry.text("id"), source, known));
        return files;
    }

    private void put(Map<Integer, SourceFile> files, String id, String source, Node known) {
        Integer number = Ints.tryParse(id);
        if (number != null) {
            files.put(number, sources.file(source, known.at(source)));
        }
    }

    private Node buildInfo(Path file) {
        return Files.isRegularFile(file) ? buildInfos.computeIfAbsent(file.normalize(), Node::read) : Node.EMPTY;
    }

    private static List<Path> jsonFiles(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> file.toString().endsWith(".json") && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw new BadInputException(folder + ": " + FileErrors.explain(requireNonNull(e.getCause())), e);
        } catch (IOException e) {
            throw new BadInputException(folder + ": " + FileErrors.explain(e), e);
        }
    }
}
