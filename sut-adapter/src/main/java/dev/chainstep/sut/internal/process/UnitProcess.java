package dev.chainstep.sut.internal.process;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.json.LineFields;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Phases;
import dev.chainstep.sut.unit.Shard;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A work unit in another process: the requests to load a fixture, run a phase, crash and dump. The process is
 * started anew after it fails or is killed. A request throws {@link SutFailure} if the unit dies, hangs or reports
 * an error, and {@link NoVerdictException} if it does not follow the protocol.
 */
public final class UnitProcess implements AutoCloseable {
    /** A runtime may need longer to boot than any phase does. */
    private static final Duration LEAST_BOOT_TIME = Duration.ofSeconds(10);

    /** A null value among the changes is a delete. */
    public record Commit(String store, Observation changes) {}

    public record Initialized(Cursor start, List<Commit> commits) {}

    private final List<String> command;
    private final Path directory;
    private final List<String> stores;
    private final Duration timeout;
    private @Nullable ChildProcess child;
    private Map<String, Object> opening = Map.of();
    private boolean reportsCommits;
    private boolean reopens;

    public UnitProcess(List<String> command, Path directory, List<String> stores, Duration timeout) {
        this.command = command;
        this.directory = directory;
        this.stores = stores;
        this.timeout = timeout;
    }

    /** Makes it forget everything and load a fixture. It may keep its files in the folder. */
    public void load(String unit, Value fixture, Path folder) {
        opening = ImmutableMap.of("chainstep", 1, "unit", unit, "folder", folder.toString(), "fixture", fixture);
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
    public void killAndReopen() {
        requireNonNull(child).crash();
        open(ImmutableMap.<String, Object>builder()
                .putAll(opening)
                .put("reopen", true)
                .buildOrThrow());
    }

    private void open(Map<String, Object> request) {
        Duration wait = timeout;
        if (child == null || !child.isOpen()) {
            child = ChildProcess.start(command, directory);
            wait = Collections.max(List.of(timeout, LEAST_BOOT_TIME));
        }
        ask(request, wait, List.of("reportsCommits", "reopens", "declined"), reply -> {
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

    public boolean reportsCommits() {
        return reportsCommits;
    }

    public boolean reopens() {
        return reopens;
    }

    /** @param lastCommit if positive, the commit of this phase, from 1, after which the unit must stop */
    public Initialized initialize(int shards, int lastCommit) {
        Map<String, Object> request = phase(Phases.INITIALIZE, lastCommit);
        request.put("shards", shards);
        return ask(request, timeout, List.of("startShard", "totalShards", "commits"), reply -> {
            List<Commit> commits = commits(reply, lastCommit);
            if (lastCommit > 0 && commits.size() == lastCommit) {
                return new Initialized(Cursor.atEnd(shards), commits);
            }
            long total = reply.required("totalShards", Value::asLong);
            long start = reply.required("startShard", Value::asLong);
            Shard.checkCount(total);
            checkArgument(start >= 0 && start <= Shard.KEY_BYTES, "startShard must lie in 0..256");
            return new Initialized(new Cursor((int) start, (int) total), commits);
        });
    }

    /** Runs a phase of a shard, or with no shard {@code finalize}. */
    public List<Commit> run(String phase, @Nullable Shard shard, int lastCommit) {
        Map<String, Object> request = phase(phase, lastCommit);
        if (shard != null) {
            request.put("shard", shard.index());
        }
        return ask(request, timeout, List.of("commits"), reply -> commits(reply, lastCommit));
    }

    /** Makes it discard the unit and all that is uncommitted. */
    public void discardUnit() {
        ask(Map.of("crash", true), timeout, List.of(), reply -> true);
    }

    /** What each store holds, in their declared order. */
    public Map<String, Observation> dump() {
        return ask(
                Map.of("dump", true),
                timeout,
                List.of("stores"),
                reply -> reply.required("stores", all -> {
                    LineFields dumped = new LineFields(all, stores);
                    return Maps.toMap(stores, store -> dumped.required(store, LineFields::observation));
                }));
    }

    private static Map<String, Object> phase(String phase, int lastCommit) {
        Map<String, Object> request = new LinkedHashMap<>(Map.of("phase", phase));
        if (lastCommit > 0) {
            request.put("stopAfterCommit", lastCommit);
        }
        return request;
    }

    private List<Commit> commits(LineFields reply, int lastCommit) {
        List<Value> listed = Objects.requireNonNullElse(reply.optional("commits", Value::asList), List.of());
        checkArgument(reportsCommits || listed.isEmpty(), "it lists commits, but did not say \"reportsCommits\"");
        checkArgument(lastCommit <= 0 || listed.size() <= lastCommit, "it went on past \"stopAfterCommit\"");
        List<Commit> commits = new ArrayList<>();
        for (Value commit : listed) {
            LineFields fields = new LineFields(commit, List.of("store", "changes"));
            String store = fields.required("store", Value::asText);
            if (!stores.contains(store)) {
                throw new IllegalArgumentException(Names.unknown("store", store, stores));
            }
            commits.add(new Commit(store, fields.required("changes", LineFields::observation)));
        }
        return commits;
    }

    @CanIgnoreReturnValue
    private <T> T ask(Map<String, ?> request, Duration wait, List<String> fields, Function<LineFields, T> reader) {
        ChildProcess running = requireNonNull(child, "no fixture has been loaded");
        running.send(Value.from(request));
        try {
            return running.receive(wait, line -> {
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

    @Override
    public void close() {
        if (child != null) {
            child.close();
        }
    }
}
