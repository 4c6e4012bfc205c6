package dev.chainstep.properties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecorderTest {
    private static final String HEADER = "{\"chainstep\":1,\"system\":\"any\",\"config\":{}}\n";
    private static final String RECORDED = "{\"do\":{\"action\":\"tick\"},\"outcome\":\"ok\"}\n";
    private static final String SCRIPTED = "{\"do\":{\"action\":\"tick\"}}\n";
    private static final String FAILURE_HEADER =
            "{\"chainstep\":1,\"system\":\"any\",\"config\":{},\"meta\":{\"property\":\"U9\"}}\n";

    @TempDir
    Path folder;

    private static void record(Path file) {
        try (Recorder recorder = new Recorder(file)) {
            recorder.write(List.of(Json.parse(HEADER), Json.parse(RECORDED)));
        }
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> record(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), "only a recording", cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", HEADER + RECORDED + RECORDED})
    void itReplacesARecordingOrAnEmptyFile(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("old.jsonl"), content);
        record(file);
        assertThat(file).hasContent(HEADER + RECORDED);
    }

    @Test
    void itReplacesAGzippedRecording() throws IOException {
        Path file = folder.resolve("old.jsonl.gz");
        record(file);
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        record(file);
        assertThat(Files.getLastModifiedTime(file).toMillis()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "class Node {}",
                "{\"name\":\"package\"}",
                HEADER,
                HEADER + SCRIPTED,
                HEADER + RECORDED + HEADER + SCRIPTED,
                FAILURE_HEADER + RECORDED
            })
    void itLeavesSourcesScriptsAndSavedFailuresAlone(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("precious"), content);
        assertRefused(file, "");
        assertThat(file).hasContent(content);
        assertThat(folder.toFile().list()).containsExactly("precious");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void itLeavesLinksAndWhatIsNoFileAlone() throws Exception {
        Path pipe = folder.resolve("pipe");
        new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor();
        assertRefused(pipe, "no plain file");
        assertRefused(Files.createDirectory(folder.resolve("folder")), "no plain file");
        assertRefused(Files.createSymbolicLink(folder.resolve("link"), folder.resolve("nowhere")), "a link");
    }

    @Test
    void itLeavesAFileThatAppearsDuringTheRunAlone() throws IOException {
        Path file = folder.resolve("late");
        Recorder recorder = new Recorder(file);
        recorder.write(List.of(Json.parse(HEADER)));
        Files.writeString(file, "precious");
        assertThatThrownBy(recorder::close).isInstanceOf(BadInputException.class);
        assertThat(file).hasContent("precious");
    }
}
