package dev.chainstep.properties.unit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.Snapshot;
import dev.chainstep.simulator.unit.Snapshot.Contents;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.LineFields;
import dev.chainstep.sut.internal.process.ChildProcess;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The process of a work unit, which is started anew after it fails or is killed. A request throws {@link SutFailure} if
 * the unit dies, hangs or reports an error, and {@link NoVerdictException} if it does not follow the protocol.
 */
final class UnitProcess implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(UnitProcess.class);

    private final Settings settings;
    private @Nullable ChildProcess child;
    private Map<String, Object> opening = Map.of();
    private boolean reportsCommits;
    private boolean reopens;

    UnitProcess(Settings settings) {
        this.settings = settings;
    }

    /** Makes it forget everything and load a fixture. It may keep its files in the folder. */
    void load(Value fixture, Path folder) {
        opening =
                ImmutableMap.of("chainstep", 1, "unit", settings.name, "folder", folder.toString(), "fixture", fixture);
        try {
            open(opening);
        } catch (SutFailure failure) {
            String hint =
                    failure.kind() == SutFailure.Kind.HUNG ? "\n(does it flush its output after each reply?)" : "";
            throw new NoVerdictException(
                    "the unit could not load the fixture: " + failure.getMessage() + hint, failure);
        }
    }

    /** Kills the process with no chance to clean up, and has a new one open what it left. */
    void killAndReopen() {
        requireNonNull(child).crash();
        open(ImmutableMap.<String, Object>builder()
                .putAll(opening)
                .put("reopen", true)
                .buildOrThrow());
    }

    private void open(Map<String, Object> request) {
        if (child == null || !child.isOpen()) {
            child = ChildProcess.start(settings.command, settings.directory);
        }
        ask(request, List.of("reportsCommits", "reopens", "declined"), reply -> {
            String declined = reply.optional("declined", Value::asText);
            if (declined != null) {
                throw new NoVerdictException("the unit declined the fixture: " + declined);
            }
            // A reply to "reopen" need not say them again.
            if (!request.containsKey("reopen")) {
                reportsCommits = Boolean.TRUE.equals(reply.optional("reportsCommits", Value::asBoolean));
                reopens = Boolean.TRUE.equals(reply.optional("reopens", Value::asBoolean));
            }
            return true;
        });
    }

    boolean reportsCommits() {
        return reportsCommits;
    }

    boolean reopens() {
        return reopens;
    }

    /** What is committed. */
    Snapshot dump() {
        return ask(
                Map.of("dump", true),
                List.of("stores"),
                reply -> reply.required("stores", all -> {
                    LineFields dumped = new LineFields(all, settings.stores);
                    return Snapshot.of(Maps.toMap(
                            settings.stores,
                            store -> Contents.empty(settings.layout)
                                    .with(dumped.required(store, LineFields::observation))));
                }));
    }

    @CanIgnoreReturnValue
    <T> T ask(Map<String, ?> request, List<String> fields, Function<LineFields, T> reader) {
        ChildProcess running = requireNonNull(child, "no fixture has been loaded");
        Duration timeout = settings.options.stepTimeout();
        Duration wait = request.containsKey("fixture") ? ChildProcess.bootTime(timeout) : timeout;
        Value sent = Value.from(request);
        tell("request", sent);
        running.send(sent);
        try {
            return running.receive(wait, line -> {
                tell("reply  ", line);
                LineFields reply = new LineFields(line, Lists.asList("error", fields.toArray(String[]::new)));
                String error = reply.optional("error", Value::asText);
                if (error != null) {
                    throw new SutFailure(SutFailure.Kind.ERROR, error);
                }
                return reader.apply(reply);
            });
        } catch (SutFailure failure) {
            running.close();
            String log = running.logTail();
            throw log.isEmpty()
                    ? failure
                    : new SutFailure(
                            failure.kind(),
                            failure.getMessage() + "\nthe end of its log:\n"
                                    + log.indent(2).stripTrailing());
        }
    }

    private static void tell(String side, Value line) {
        LOG.atDebug().log(() -> side + " " + JsonText.write(line));
    }

    @Override
    public void close() {
        if (child != null) {
            child.close();
        }
    }
}
