package dev.chainstep.properties.unit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Value;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.internal.json.LineFields;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Stores;
import dev.chainstep.sut.unit.WorkUnit;
import dev.chainstep.sut.unit.WorkUnit.Phases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Runs each phase in a process, and repeats its commits on a copy of the stores, where the driver sees them. */
final class RemoteUnit implements WorkUnit {
    private final UnitProcess process;
    private final MemoryStores copy;
    private final Stores watched;
    private final int shards;

    /** If positive, the commits until the crash. */
    private int commitsLeft;

    RemoteUnit(UnitProcess process, MemoryStores copy, Stores watched, int shards, int lastCommit) {
        this.process = process;
        this.copy = copy;
        this.watched = watched;
        this.shards = shards;
        commitsLeft = lastCommit;
    }

    @Override
    public Cursor initialize() {
        return ask(
                Phases.INITIALIZE, Map.of("shards", shards), List.of("startShard", "totalShards", "commits"), reply -> {
                    long total = reply.required("totalShards", Value::asLong);
                    long start = reply.required("startShard", Value::asLong);
                    Shard.checkCount(total);
                    checkArgument(start >= 0 && start <= Shard.KEY_BYTES, "startShard must lie in 0..256");
                    return new Cursor((int) start, (int) total);
                });
    }

    @Override
    public void run(String phase, Shard shard) {
        ask(phase, Map.of("shard", shard.index()), List.of("commits"), reply -> true);
    }

    @Override
    public void finalizeUnit() {
        ask(Phases.FINALIZE, Map.of(), List.of("commits"), reply -> true);
    }

    @CanIgnoreReturnValue
    private <T> T ask(String phase, Map<String, ?> arguments, List<String> fields, Function<LineFields, T> reader) {
        Map<String, Object> request = new LinkedHashMap<>(Map.of("phase", phase));
        request.putAll(arguments);
        if (commitsLeft > 0) {
            request.put("stopAfterCommit", commitsLeft);
        }
        T answer = process.ask(request, fields, reply -> {
            // The last one before a crash does not return, so that its reply needs nothing else.
            repeat(Objects.requireNonNullElse(reply.optional("commits", Value::asList), List.of()));
            return reader.apply(reply);
        });
        if (!process.reportsCommits()) {
            process.dump().stores().forEach((store, contents) -> {
                Batch changes = copy.snapshot().named(store).changesTo(contents);
                if (!changes.isEmpty()) {
                    watched.named(store).commit(changes);
                }
            });
        }
        return answer;
    }

    private void repeat(List<Value> commits) {
        checkArgument(
                process.reportsCommits() || commits.isEmpty(), "it lists commits, but did not say \"reportsCommits\"");
        checkArgument(commitsLeft <= 0 || commits.size() <= commitsLeft, "it went on past \"stopAfterCommit\"");
        commitsLeft -= commits.size();
        for (Value commit : commits) {
            LineFields fields = new LineFields(commit, List.of("store", "changes"));
            String store = fields.required("store", Value::asText);
            Set<String> stores = copy.snapshot().stores().keySet();
            if (!stores.contains(store)) {
                throw new IllegalArgumentException(Names.unknown("store", store, stores));
            }
            watched.named(store).commit(new Batch(fields.required("changes", LineFields::observation)));
        }
    }

    @Override
    public void load(Shard shard) {
        run(Phases.LOAD, shard);
    }

    @Override
    public void compute(Shard shard) {
        run(Phases.COMPUTE, shard);
    }

    @Override
    public void commitState(Shard shard) {
        run(Phases.COMMIT_STATE, shard);
    }
}
