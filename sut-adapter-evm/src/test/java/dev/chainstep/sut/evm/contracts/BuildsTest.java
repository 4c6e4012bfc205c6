package dev.chainstep.sut.evm.contracts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Value;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lays one contract out as each tool does. */
class BuildsTest {
    private static final String PLACE = "assert at Samples.sol:161";

    @TempDir
    Path project;

    private Value output = Value.Null.NULL;
    private Value child = Value.Null.NULL;
    private String source = "";

    @BeforeEach
    void readBuild() throws IOException {
        output = Json.parse(Files.readString(Samples.BUILD));
        child = output.field("contracts").field("Samples.sol").field("Child");
        source = Files.readString(Samples.FOLDER.resolve("Samples.sol"));
    }

    private void write(String file, Map<String, Object> json) throws IOException {
        Files.createDirectories(project.resolve(file).resolveSibling(""));
        Files.writeString(project.resolve(file), Json.write(Value.from(json)));
    }

    private String failureIn(String build) {
        return Contracts.of(project.resolve(build), "Child")
                .suite()
                .run(Samples.SEARCHING)
                .findings()
                .get(0)
                .property();
    }

    private void writeFoundry(Map<String, Object> known) throws IOException {
        write(
                "out/Samples.sol/Child.json",
                Map.of(
                        "abi", child.field("abi"),
                        "bytecode", child.field("evm").field("bytecode"),
                        "deployedBytecode", child.field("evm").field("deployedBytecode"),
                        "metadata",
                                Map.of(
                                        "settings",
                                        Map.of("compilationTarget", Map.of("Samples.sol", "Child")),
                                        "sources",
                                        Map.of("Samples.sol", known)),
                        "id", 0));
    }

    @Test
    void foundrysSourcesAreFoundInTheProjectWhateverTheirLineEnds() throws IOException {
        writeFoundry(Map.of("keccak256", Deployed.keccak(source)));
        Files.writeString(project.resolve("Samples.sol"), source.replace("\n", "\r\n"));
        assertThat(failureIn("out")).isEqualTo(PLACE);
    }

    @Test
    void aSourceThatHasChangedSinceTheBuildGivesNoLineNumbers() throws IOException {
        writeFoundry(Map.of("keccak256", Deployed.keccak(source)));
        Files.writeString(project.resolve("Samples.sol"), "\n" + source);
        assertThat(failureIn("out")).startsWith("assert at Samples.sol, byte ");
    }

    @Test
    void hardhatsSourceMapsAreInItsBuildInfo() throws IOException {
        write(
                "artifacts/Samples.sol/Child.json",
                Map.of(
                        "contractName",
                        "Child",
                        "sourceName",
                        "Samples.sol",
                        "abi",
                        child.field("abi"),
                        "bytecode",
                        "0x" + child.field("evm").field("bytecode").field("object"),
                        "deployedBytecode",
                        "0x" + child.field("evm").field("deployedBytecode").field("object")));
        assertThat(failureIn("artifacts")).startsWith("assert at Child, pc ");

        write("artifacts/Samples.sol/Child.dbg.json", Map.of("buildInfo", "../build-info/1.json"));
        write(
                "artifacts/build-info/1.json",
                Map.of("input", Map.of("sources", Map.of("Samples.sol", Map.of("content", source))), "output", output));
        assertThat(failureIn("artifacts")).isEqualTo(PLACE);
    }

    @Test
    void hardhat3NamesItsBuildInfoAndItsSourcesHaveTheirPathsOnDisk() throws IOException {
        String name = "npm/@some/samples@1.0.0/Samples.sol";
        Path file = project.resolve("node_modules/@some/samples/Samples.sol");
        Files.createDirectories(file.resolveSibling(""));
        Files.writeString(file, source);
        Value evm = child.field("evm");
        write(
                "artifacts/Samples.sol/Child.json",
                Map.of(
                        "contractName",
                        "Child",
                        "inputSourceName",
                        name,
                        "buildInfoId",
                        "1",
                        "abi",
                        child.field("abi"),
                        "bytecode",
                        "0x" + evm.field("bytecode").field("object"),
                        "deployedBytecode",
                        "0x" + evm.field("deployedBytecode").field("object")));
        write(
                "artifacts/build-info/1.output.json",
                Map.of(
                        "output",
                        Map.of(
                                "sources",
                                Map.of(name, Map.of("id", 0)),
                                "contracts",
                                Map.of(name, Map.of("Child", child)))));
        assertThat(failureIn("artifacts")).isEqualTo(PLACE.replace("Samples", "node_modules/@some/samples/Samples"));
    }

    @Test
    void aWrongPathOrNameIsRefusedWithItsCause() throws IOException {
        assertRefused(project.resolve("out"), "Child", "no such file or folder");
        assertRefused(project, "Child", "no compiled contracts here");
        assertRefused(
                Files.writeString(project.resolve("cut.json"), "{\n\"contracts\":"),
                "Child",
                "cut.json:2: not valid JSON");
        assertRefused(Samples.FOLDER.resolve("Samples.sol"), "Child", "this is a source");
        writeFoundry(Map.of());
        assertRefused(project.resolve("out/Samples.sol/Child.json"), "Child", "this is one artifact");
        assertRefused(Samples.BUILD, "Chlid", "did you mean \"Child\"?");
        assertRefused(Samples.BUILD, "Vm", "Vm has no bytecode");
        assertRefused(Samples.BUILD, "Meter", "Samples.sol:Meter, Upgrades.sol:Meter");
        assertThatThrownBy(() -> Samples.named("Child").excluding("pokke").suite())
                .hasMessageContaining("did you mean \"poke\"?");
    }

    private static void assertRefused(Path build, String name, String cause) {
        assertThatThrownBy(() -> Contracts.of(build, name))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
