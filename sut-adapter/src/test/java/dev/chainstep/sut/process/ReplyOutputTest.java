package dev.chainstep.sut.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Value;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ReplyOutputTest {
    @Test
    void aReplyLeavesAtOnceUnlessTheSutTakesBatches() throws IOException {
        ByteArrayOutputStream sent = new ByteArrayOutputStream();
        try (ReplyOutput replies = new ReplyOutput(sent, false)) {
            replies.write(Value.of(1));
            assertThat(sent.toString(StandardCharsets.UTF_8)).isEqualTo("1\n");
        }
    }

    @Test
    @Timeout(60)
    void inABatchItLeavesEvenIfTheNextStepHangs() throws IOException {
        PipedInputStream received = new PipedInputStream();
        try (ReplyOutput replies = new ReplyOutput(new PipedOutputStream(received), true)) {
            replies.write(Value.of(1));
            assertThat(new BufferedReader(new InputStreamReader(received, StandardCharsets.UTF_8)).readLine())
                    .isEqualTo("1");
        }
    }
}
