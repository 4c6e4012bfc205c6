package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.chainstep.sut.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files were saved by commit 4d81a5b, and must never be written anew. */
class ReleasedFailuresTest {
    @TempDir
    Path out;

    private final StringWriter text = new StringWriter();

    private int chainstep(String... words) {
        text.getBuffer().setLength(0);
        return Main.run(new PrintWriter(text), new PrintWriter(text), ObjectArrays.concat(words, "--out=" + out));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cutoff-ignored", "restart-forgets-queue", "churn-kicks-first-target", "pledge-per-shard"})
    void aFailureOpensWholeAndFailsAsItDid(String fault) throws IOException {
        String file = "src/test/resources/released/" + fault + ".jsonl";
        List<String> lines = Files.readAllLines(Path.of(file));
        String property = "\"property\":\""
                + Json.parse(lines.get(0)).field("meta").field("property").asText() + "\"";

        assertThat(chainstep("replay", file, "--fault", fault, "--json")).isOne();
        assertThat(text.toString()).contains(property, "\"step\":" + (lines.size() - 1));
        assertThat(chainstep("shrink", file, "--fault", fault, "--json")).isOne();
        assertThat(text.toString()).contains(property);
        assertThat(chainstep("replay", file, "--fault", fault, "--golden")).isZero();
        assertThat(chainstep("replay", file, "--sut", "builtin")).isZero();
        assertThat(chainstep("replay", file)).isEqualTo(2);
        assertThat(text.toString()).contains("--sut builtin");
    }
}
