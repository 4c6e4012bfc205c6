package dev.chainstep.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.chainstep.model.Value;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Headless Chromium with one page in it, which a test uses as a person does: with real keys, clicks and reloads. */
final class Browser implements AutoCloseable {
    private static final String WATCH = """
            window.trouble = [];
            window.alert = () => trouble.push('alert');
            addEventListener('error', event => trouble.push(event.message));
            addEventListener('securitypolicyviolation', event => trouble.push(event.blockedURI));
            window.one = selector => document.querySelector(selector);
            window.all = selector => [...document.querySelectorAll(selector)];
            window.box = selector => one(selector).getBoundingClientRect();
            window.until = async test => {
              while (!test()) await new Promise(resolve => setTimeout(resolve, 10));
              return true;
            };""";
    private static final Map<String, Integer> KEY_CODES =
            Map.of("End", 35, "Home", 36, "ArrowLeft", 37, "ArrowRight", 39, "ArrowDown", 40);

    private final DevTools tools;

    /** Skips the test if there is no Chromium. */
    Browser(Path profile) throws Exception {
        Optional<Path> found = Splitter.on(File.pathSeparatorChar)
                .splitToStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(
                found.isPresent() || "1".equals(System.getenv("CHAINSTEP_REQUIRE_BROWSER")),
                "chromium is not on the PATH");
        tools = new DevTools(
                found.orElseThrow(
                        () -> new AssertionError("CHAINSTEP_REQUIRE_BROWSER=1, but chromium is not on the PATH")),
                profile);
        tools.send("Page.enable", Map.of());
        tools.send("Page.addScriptToEvaluateOnNewDocument", Map.of("source", WATCH));
    }

    /** On a light screen of 1360 by 900 pixels. */
    void open(Path page) throws Exception {
        resize(1360, 900);
        emulate("screen", "light");
        visit(page.toUri().toString());
    }

    /** Loads the address anew, also if only its fragment is new. */
    void visit(String address) throws Exception {
        tools.load("about:blank");
        tools.load(address);
    }

    void resize(int width, int height) throws Exception {
        tools.send(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        ask("new Promise(drawn => requestAnimationFrame(drawn))");
    }

    void emulate(String medium, String theme) throws Exception {
        tools.send(
                "Emulation.setEmulatedMedia",
                Map.of("media", medium, "features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    /** The value of a script's last expression. It may call {@code one}, {@code all}, {@code box} and {@code until}. */
    Value ask(String script) throws Exception {
        Value answer = evaluate("{" + script + "}");
        assertThat(evaluate("window.trouble ?? []").asList())
                .as("errors, alerts and requests")
                .isEmpty();
        return answer;
    }

    private Value evaluate(String script) throws Exception {
        Value reply = tools.send(
                "Runtime.evaluate", Map.of("expression", script, "returnByValue", true, "awaitPromise", true));
        assertThat(reply.asObject()).doesNotContainKey("exceptionDetails");
        return reply.field("result").asObject().getOrDefault("value", Value.Null.NULL);
    }

    List<String> texts(String selector) throws Exception {
        return Lists.transform(
                ask("all(`" + selector + "`).map(node => node.textContent)").asList(), Value::toString);
    }

    void press(String key) throws Exception {
        for (String type : List.of("rawKeyDown", "keyUp")) {
            tools.send(
                    "Input.dispatchKeyEvent",
                    Map.of("type", type, "key", key, "windowsVirtualKeyCode", KEY_CODES.getOrDefault(key, 0)));
        }
    }

    void type(String selector, String text) throws Exception {
        ask("one(`" + selector + "`).select()");
        tools.send("Input.insertText", Map.of("text", text));
    }

    /** The middle of an element, for {@link #click}. */
    Value middleOf(String selector) throws Exception {
        return ask("const {x, y, width, height} = box(`" + selector
                + "`); ({x: Math.round(x + width / 2), y: Math.round(y + height / 2)})");
    }

    void click(Value point) throws Exception {
        for (String type : List.of("mousePressed", "mouseReleased")) {
            tools.send(
                    "Input.dispatchMouseEvent",
                    Map.of(
                            "type",
                            type,
                            "x",
                            point.field("x"),
                            "y",
                            point.field("y"),
                            "button",
                            "left",
                            "clickCount",
                            1));
        }
    }

    @Override
    public void close() {
        tools.close();
    }
}
