package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.JsonText;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Starts Chromium, and speaks its DevTools protocol with one tab. */
final class DevTools implements WebSocket.Listener, AutoCloseable {
    private final BlockingQueue<Value> messages = new LinkedBlockingQueue<>();
    private final StringBuilder part = new StringBuilder();
    private final Map<String, Object> session = new HashMap<>();
    private final Process process;
    private final WebSocket socket;
    private int sent;
    private boolean loaded;

    DevTools(Path chromium, Path profile) throws Exception {
        Path log = profile.resolve("log.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        chromium.toString(),
                        "--headless",
                        // It opens only the tests' own pages, and has no usable sandbox as root or on GitHub's Ubuntu.
                        "--no-sandbox",
                        "--disable-gpu",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--remote-debugging-port=0",
                        "--user-data-dir=" + profile,
                        "about:blank")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("TMPDIR", profile.toString());
        process = builder.start();
        try {
            socket = HttpClient.newHttpClient()
                    .newWebSocketBuilder()
                    .buildAsync(address(profile, log), this)
                    .get();
            Value tab =
                    send("Target.createTarget", Map.of("url", "about:blank")).field("targetId");
            session.put(
                    "sessionId",
                    send("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
                            .field("sessionId"));
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private URI address(Path profile, Path log) throws Exception {
        Path file = profile.resolve("DevToolsActivePort");
        for (int waited = 0; waited < 6_000 && !process.waitFor(20, TimeUnit.MILLISECONDS); waited++) {
            List<String> portAndPath = Files.exists(file) ? Files.readAllLines(file) : List.of();
            if (portAndPath.size() == 2) {
                return URI.create("ws://127.0.0.1:" + String.join("", portAndPath));
            }
        }
        throw new AssertionError("Chromium did not start:\n" + Files.readString(log));
    }

    @CanIgnoreReturnValue
    Value send(String method, Map<String, ?> parameters) throws Exception {
        Value id = Value.of(++sent);
        Map<String, Object> request = new HashMap<>(session);
        request.putAll(Map.of("id", id, "method", method, "params", parameters));
        socket.sendText(JsonText.write(Value.from(request)), true).get();
        Value reply = next(message -> id.equals(message.asObject().get("id")));
        assertThat(reply.asObject()).as(method).doesNotContainKey("error");
        return reply.field("result");
    }

    void load(String address) throws Exception {
        loaded = false;
        send("Page.navigate", Map.of("url", address));
        if (!loaded) {
            next(message -> loaded);
        }
    }

    @CanIgnoreReturnValue
    private Value next(Predicate<Value> wanted) throws InterruptedException {
        Value message;
        do {
            message = messages.poll(1, TimeUnit.MINUTES);
            assertThat(message).as("Chromium's answer").isNotNull();
            loaded |= Value.of("Page.loadEventFired").equals(message.asObject().get("method"));
        } while (!wanted.test(message));
        return message;
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        part.append(text);
        if (last) {
            // Our JSON has no fractions, which time stamps have.
            messages.add(JsonText.parse(part.toString().replaceAll("(\":-?\\d+)\\.\\d+(?=[,}])", "$1")));
            part.setLength(0);
        }
        from.request(1);
        return null;
    }

    /** Waits for every process, so that none writes to the profile while it is deleted. */
    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
