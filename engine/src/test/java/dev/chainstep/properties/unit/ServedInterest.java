package dev.chainstep.properties.unit;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import dev.chainstep.model.Value;
import dev.chainstep.properties.unit.Interest.Flaw;
import dev.chainstep.simulator.unit.MemoryStores;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.LineFields;
import dev.chainstep.sut.unit.Batch;
import dev.chainstep.sut.unit.Cursor;
import dev.chainstep.sut.unit.Shard;
import dev.chainstep.sut.unit.Store;
import dev.chainstep.sut.unit.WorkUnit;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@link Interest} behind the process protocol. Its fixture is {@code {flaw, mode, accounts}}. */
final class ServedInterest {
    private static final Set<String> REOPENING = Set.of("disk", "global", "buffers");

    private MemoryStores stores;
    private Path file;
    private Value sumInMemory;
    private Flaw flaw;
    private String mode;
    private WorkUnit unit;
    private int total;
    private final List<Object> commits = new ArrayList<>();
    private long stopAfter;

    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    public static void main(String[] arguments) throws Exception {
        ServedInterest server = new ServedInterest();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            System.out.println(
                    JsonText.write(Value.from(server.answer(JsonText.parse(line).asObject()))));
        }
    }

    private Map<String, Object> answer(Map<String, Value> request) throws Exception {
        if (request.containsKey("fixture")) {
            Value fixture = request.get("fixture");
            flaw = Flaw.valueOf(fixture.field("flaw").asText());
            mode = fixture.field("mode").asText();
            stores = new MemoryStores(Interest.LAYOUT);
            file = Path.of(request.get("folder").asText(), "stores.json");
            List<Integer> ids = Lists.transform(fixture.field("accounts").asList(), id -> (int) id.asLong());
            (request.containsKey("reopen") ? Fixture.read(file) : Interest.accounts(ids)).loadInto(stores);
            sumInMemory = null;
            save();
            return Map.of(
                    mode.equals("typo") ? "reportCommits" : "reportsCommits",
                    !mode.equals("dumps"),
                    "reopens",
                    REOPENING.contains(mode));
        } else if (request.containsKey("dump")) {
            return Map.of("stores", Fixture.of(stores.snapshot()).toValue());
        } else if (request.containsKey("crash")) {
            unit = null;
            return Map.of();
        }
        commits.clear();
        stopAfter = request.getOrDefault("stopAfterCommit", Value.of(0)).asLong();
        Map<String, Object> reply = new HashMap<>();
        try {
            runPhase(request, reply);
        } catch (Stop expected) {
            // The rest of the phase must not run.
        }
        if (mode.equals("commits") || REOPENING.contains(mode)) {
            reply.put("commits", commits);
        }
        return reply;
    }

    private void runPhase(Map<String, Value> request, Map<String, Object> reply) throws Exception {
        String phase = request.get("phase").asText();
        if (phase.equals("initialize")) {
            unit = new Interest(this::reporting, (int) request.get("shards").asLong(), flaw);
            Cursor start = unit.initialize();
            total = start.total();
            reply.putAll(Map.of("startShard", start.committed(), "totalShards", total));
        } else if (!phase.equals("finalize")) {
            unit.run(phase, new Shard((int) request.get("shard").asLong(), total));
        } else if (mode.equals("dies")) {
            System.err.println("out of disk");
            Runtime.getRuntime().halt(7);
        } else {
            unit.finalizeUnit();
        }
    }

    private void save() throws IOException {
        Files.writeString(file, Fixture.of(stores.snapshot()).toString());
    }

    private Store reporting(String name) {
        Store store = stores.named(name);
        return Reflection.newProxy(Store.class, (proxy, method, arguments) -> {
            if (mode.equals("global") && arguments[0].equals("sum")) {
                return sumInMemory;
            }
            Object result = method.invoke(store, arguments);
            if (method.getName().equals("commit")) {
                sumInMemory = stores.state().get("sum");
                if (!mode.equals("buffers")) {
                    save();
                }
                commits.add(Map.of("store", name, "changes", LineFields.write(((Batch) arguments[0]).deltas())));
                if (commits.size() == stopAfter) {
                    throw new Stop();
                }
            }
            return result;
        });
    }
}
