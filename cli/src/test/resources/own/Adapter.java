package own;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutProvider;
import dev.chainstep.sut.internal.json.RecordForm;
import dev.chainstep.sut.unit.Shard;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The smallest update node. Its argument says what it does in its second step. */
public final class Adapter implements SutProvider {
    record Payment(ImmutableList<Integer> amounts) {}

    @Override
    public String name() {
        return "own";
    }

    @Override
    public SutFactory<Record> factory(Request request) {
        return () -> new Sut<>() {
            private int steps;

            @Override
            public void start(Record config) {
                steps = 0;
            }

            @Override
            public Reply perform(Operation operation) throws Exception {
                if (++steps == 2) {
                    behave(request.argument());
                }
                return Reply.ok();
            }

            @Override
            public Observation observe() {
                return new Observation().put("version", 0);
            }

            @Override
            public Support support() {
                return Support.DEFAULT.taking("setStake").observing("version");
            }
        };
    }

    private static void behave(String how) throws Exception {
        switch (how) {
            case "libraries" -> useLibraries();
            case "exit" -> System.exit(0);
            case "halt" -> Runtime.getRuntime().halt(0);
            case "exitByReference" -> ((IntConsumer) System::exit).accept(0);
            case "exitInTheBackground" -> {
                Thread thread = new Thread(() -> System.exit(0));
                thread.setUncaughtExceptionHandler((ended, ignored) -> {});
                thread.start();
                thread.join();
            }
            case "spawn" -> new ProcessBuilder("sh", "-c", "trap '' TERM; sleep 60 & echo $! > pid").start().waitFor();
            case "noisy" -> {
                for (int i = 0; i < 1000; i++) {
                    System.out.println("noise");
                    System.err.println("noise");
                    LoggerFactory.getLogger("node").error("noise");
                }
                System.out.println("last words");
                throw new IllegalStateException();
            }
            default -> throw new IllegalStateException();
        }
    }

    private static void useLibraries() {
        checkState(Utf8.onlyInThisVersion() == 7);
        checkState(ImmutableList.class.getClassLoader() == Adapter.class.getClassLoader());

        Value list = Value.from(List.of(1, 2));
        ImmutableList<Value> items = list.asList();
        checkState(Maps.uniqueIndex(items, Value::asLong).containsKey(2L));
        checkState(new Value.Items(items.reverse()).equals(Value.from(List.of(2, 1))));
        checkState(Value.from(Map.of("a", 1)).asObject().keySet().asList().equals(List.of("a")));
        checkState(Stream.of(list).map(Value::asList).mapToInt(ImmutableList::size).sum() == 2);
        Supplier<ImmutableList<Value>> bound = list::asList;
        checkState(bound.get().equals(items));
        checkState(Shard.COUNTS.reverse().contains(1));
        checkState(Support.DEFAULT.observes() == null);
        Payment payment = new Payment(ImmutableList.of(1, 2));
        checkState(RecordForm.read(Payment.class, Value.from(payment)).equals(payment));
        View.eachEntry((io.vavr.collection.Map<String, Long> state) -> state, View.<Long>key("*", amount -> amount));
    }
}
