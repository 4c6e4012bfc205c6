package dev.chainstep.sut.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.Ledger;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProtocolServerTest {
    private static final String HEADER = "{\"chainstep\":1,\"system\":\"ledger\",\"config\":{\"accounts\":2}}";
    private static final String STARTED = "{\"state\":{\"last\":0},\"actions\":[\"pay\",\"close\",\"restart\"]}";

    private static final class Node implements Sut<Ledger.Config> {
        private long last;

        @Override
        public void start(Ledger.Config config) {
            if (config.accounts() > 10) {
                throw new DeclinedException("too many accounts");
            }
            last = 0;
        }

        @Override
        public Reply perform(Operation operation) {
            if (operation instanceof Ledger.Close close) {
                return Reply.rejected("closed")
                        .withChanges(new Observation())
                        .withResult(close.channels().get(0).result());
            }
            last = 10 / ((Ledger.Pay) operation).amount();
            return Reply.ok();
        }

        @Override
        public Observation observe() {
            return new Observation().put("last", last);
        }

        @Override
        public Support support() {
            return Support.DEFAULT.taking("pay", "close", "restart");
        }
    }

    private static List<String> serve(String... requests) {
        ByteArrayOutputStream replies = new ByteArrayOutputStream();
        byte[] input = String.join("\r\n", requests).getBytes(StandardCharsets.UTF_8);
        ProtocolServer.serve(Ledger.MODEL, new Node(), new ByteArrayInputStream(input), replies);
        return replies.toString(StandardCharsets.UTF_8).lines().toList();
    }

    private static String pay(int amount) {
        return "{\"do\":{\"action\":\"pay\",\"account\":1,\"amount\":" + amount + "}}";
    }

    @Test
    void eachRequestGetsOneReply() {
        assertThat(serve(
                        HEADER,
                        pay(2),
                        "",
                        "{\"observe\":true}",
                        "{\"do\":{\"action\":\"close\",\"channels\":[\"0xab\"]}}",
                        HEADER))
                .containsExactly(
                        STARTED,
                        "{\"outcome\":\"ok\",\"state\":{\"last\":5}}",
                        "{\"state\":{\"last\":5}}",
                        "{\"outcome\":\"closed\",\"changes\":{},\"result\":\"0xab\"}",
                        STARTED);
    }

    @Test
    void aVersionSystemOrConfigThatItCannotTakeIsDeclined() {
        assertThat(serve(
                        HEADER.replace(":1", ":2"),
                        HEADER.replace("ledger", "other"),
                        HEADER.replace(":2", ":0"),
                        HEADER.replace(":2", ":11")))
                .hasSize(4)
                .allMatch(reply -> reply.startsWith("{\"declined\":"));
    }

    @Test
    void badRequestsAndExceptionsGetAnErrorAndServingGoesOn() {
        assertThat(serve(pay(1), HEADER, "hello", "{\"do\":{\"action\":\"pya\"}}", pay(0), HEADER))
                .satisfiesExactly(
                        reply -> assertThat(reply).contains("\"error\"", "send a header first"),
                        reply -> assertThat(reply).isEqualTo(STARTED),
                        reply -> assertThat(reply).contains("\"error\"", "not valid JSON"),
                        reply -> assertThat(reply).contains("\"error\"", "unknown action"),
                        reply -> assertThat(reply).contains("\"error\"", "ArithmeticException"),
                        reply -> assertThat(reply).isEqualTo(STARTED));
    }
}
