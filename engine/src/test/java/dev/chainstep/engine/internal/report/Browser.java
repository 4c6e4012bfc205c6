package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.File;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens a page in headless Chromium, and runs a script in it. */
final class Browser {
    private static final Pattern ANSWER = Pattern.compile("<html[^>]* data-answer=\"([^\"]*)\"");
    private static final String WATCH = """
            <script>
            const trouble = [];
            window.alert = () => trouble.push('alert');
            addEventListener('error', event => trouble.push(event.message));
            addEventListener('securitypolicyviolation', event => trouble.push(event.blockedURI));
            const press = (key, shiftKey) => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, shiftKey, bubbles: true}));
            const texts = selector => [...document.querySelectorAll(selector)].map(node => node.textContent);
            </script>""";
    private static final String ASK = """
            <script>
            addEventListener('load', () => {
              const answer = (() => { %s })();
              document.documentElement.dataset.answer = encodeURIComponent(JSON.stringify({trouble, answer}));
            });
            </script>""";

    private Browser() {}

    /** What the script returns. It may call {@code press(key)} and {@code texts(selector)}. */
    static Value ask(Path page, String script) throws Exception {
        Path folder = Files.createTempDirectory(page.getParent(), "browser");
        Path probed = Files.writeString(
                folder.resolve("probed.html"),
                Files.readString(page).replace("<body>", "<body>" + WATCH) + ASK.formatted(script));
        List<String> command = new ArrayList<>(List.of(
                chromium(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1360,900",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                probed.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        Path dom = folder.resolve("dom.html");
        Path log = folder.resolve("log.txt");
        Process process = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("Chromium ends").isTrue();
        } finally {
            process.destroyForcibly();
        }
        Matcher answer = ANSWER.matcher(Files.readString(dom));
        assertThat(answer.find())
                .as("the script answers; the log is:%n%s", Files.readString(log))
                .isTrue();
        Value reply = JsonText.parse(URLDecoder.decode(answer.group(1), StandardCharsets.UTF_8));
        assertThat(reply.field("trouble").asList())
                .as("errors, alerts and requests")
                .isEmpty();
        return reply.field("answer");
    }

    private static String chromium() {
        Optional<Path> found = Splitter.on(File.pathSeparatorChar)
                .splitToStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(
                found.isPresent() || "1".equals(System.getenv("CHAINSTEP_REQUIRE_BROWSER")),
                "chromium is not on the PATH");
        return found.orElseThrow(
                        () -> new AssertionError("CHAINSTEP_REQUIRE_BROWSER=1, but chromium is not on the PATH"))
                .toString();
    }
}
