package dev.chainstep.engine.internal.shrink;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import dev.chainstep.engine.TraceFiles;
import dev.chainstep.model.Address;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Hash;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.Scalar;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.internal.json.OperationForm;
import io.vavr.collection.HashMap;
import io.vavr.collection.HashSet;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import javax.tools.ToolProvider;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One value of every type, as an argument, a config field, a result and an observed value. */
class EveryTypeTest {
    static {
        Scalar.map(URI.class, String.class, URI::toString, URI::create);
    }

    sealed interface Expr {}

    record Leaf(int n) implements Expr {}

    record Plus(Expr a, Expr b) implements Expr {}

    record Pair<T>(T a, T b) {}

    record Numbers(byte b, short s, long l, BigInteger big, double d, float f, BigDecimal price, BigFraction ratio) {}

    record Words(
            char c,
            String text,
            UUID id,
            Instant at,
            Duration lasts,
            URI link,
            @Nullable String note,
            FileJob job) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Raw(byte[] data, long[] longs, Bytes bytes, Address address, Hash hash) {}

    record Held(
            List<Option<Integer>> list,
            ImmutableList<Expr> sums,
            Set<Integer> set,
            TreeSet<String> sorted,
            Map<String, Long> map,
            Optional<Boolean> flag) {}

    record Lasting(
            Vector<Integer> vector,
            io.vavr.collection.Set<Integer> set,
            io.vavr.collection.Map<Address, Integer> map,
            IdMap<Pair<Short>> byId) {}

    record All(Numbers numbers, Words words, Raw raw, Held held, Lasting lasting, Expr expr) implements Operation {}

    record Foreign(StringBuilder text) implements Operation {}

    private static final All SAMPLE = new All(
            new Numbers(
                    (byte) -3,
                    (short) 4,
                    Long.MIN_VALUE,
                    BigInteger.TWO.pow(255).negate(),
                    Double.NaN,
                    0.1f,
                    new BigDecimal("1.50"),
                    BigFraction.of(1, 3)),
            new Words(
                    '\'',
                    "\"\\u000a\n*/é",
                    new UUID(1, 2),
                    Instant.ofEpochSecond(5, 6),
                    Duration.ofMillis(-1),
                    URI.create("a:b"),
                    null,
                    FileJob.SHRINK),
            new Raw(new byte[] {1, -2}, new long[] {3}, Bytes.of("0xff"), Address.of(7), Hash.of(8)),
            new Held(
                    List.of(Option.some(3), Option.none()),
                    ImmutableList.of(new Leaf(2)),
                    Set.of(1),
                    new TreeSet<>(Set.of("b", "a")),
                    Map.of("1.10", 2L),
                    Optional.of(true)),
            new Lasting(
                    Vector.of(1, 2),
                    HashSet.of(3),
                    HashMap.of(Address.of(1), 2),
                    IdMap.<Pair<Short>>empty().put(4, new Pair<>((short) 1, (short) 2))),
            new Plus(new Leaf(1), new Leaf(2)));

    /** The printed test names it. */
    static final Suite<All, All> FAILING_ON_THE_SAMPLE = echo(all ->
                    OperationForm.write(all).equals(OperationForm.write(SAMPLE)))
            .withConfig(SAMPLE)
            .withAction("sample", (state, draw) -> SAMPLE);

    /** The SUT shows and returns the last operation, unless it meets its bug. */
    private static Suite<All, All> echo(Predicate<All> bug) {
        var model = RuleModel.named("echo", All.class, config -> config)
                .withRule(All.class, (state, all) -> new Answer.Exactly<>(Outcome.OK, all, Value.from(all)))
                .withKeys(View.key("last", all -> all));
        return Suite.of(model).withSteps(2).withSut(() -> new Sut<>() {
            private All last = SAMPLE;

            @Override
            public void start(All config) {
                last = config;
            }

            @Override
            public Reply perform(Operation operation) {
                last = (All) operation;
                return bug.test(last) ? Reply.rejected() : Reply.ok().withResult(Value.from(last));
            }

            @Override
            public Observation observe() {
                return new Observation().put("last", last);
            }
        });
    }

    @Test
    void theyAreDrawnAndASoundSutPasses() {
        assertThat(echo(all -> false).run(Probe.options(1).withTraces(10)).passed())
                .isTrue();
    }

    @Test
    void theyShrinkToTheirSimplest() {
        All shrunk =
                (All) Probe.shrunk(echo(all -> true).withConfig(SAMPLE).withAction("sample", (state, draw) -> SAMPLE))
                        .get(0);

        assertThat(OperationForm.write(shrunk).toString().replaceAll("0{8,}", "00"))
                .isEqualTo("{action: all, numbers: {b: 0, s: 0, l: 0, big: 0, d: 0.0, f: 0.0, price: 0, ratio: 0},"
                        + " words: {c: a, text: , id: 00-0000-0000-0000-00, at: 1970-01-01T00:00:00Z, lasts: PT0S,"
                        + " link: , note: null, job: check}, raw: {data: 0x, longs: [], bytes: 0x00, address: 0x00,"
                        + " hash: 0x00}, held: {list: [], sums: [], set: [], sorted: [], map: {}},"
                        + " lasting: {vector: [], set: [], map: {}, byId: {}}, expr: {leaf: {n: 0}}}");
    }

    @Test
    void aFailureIsSavedAndPrintedAsATestThatFailsAlike(@TempDir Path out) throws Exception {
        RunOptions options = Probe.options(1).withShrinkTime(Duration.ZERO).withOut(out);
        Finding found = FAILING_ON_THE_SAMPLE.run(options).findings().get(0);
        Path file = requireNonNull(found.file());
        assertThat(FAILING_ON_THE_SAMPLE.judge(FileJob.REPLAY, file, options).findings())
                .hasSize(1);

        String source = TraceFiles.asJUnitTest(file, FAILING_ON_THE_SAMPLE, "EveryTypeTest.FAILING_ON_THE_SAMPLE");
        Path java = Files.writeString(out.resolve("EchoFailureTest.java"), source);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-d", out.toString(), java.toString());
        assertThat(status).as("%s%s", source, errors).isZero();
        Class<?> test = MethodHandles.lookup()
                .defineClass(Files.readAllBytes(
                        out.resolve(getClass().getPackageName().replace('.', '/'))
                                .resolve("EchoFailureTest.class")));

        Method replay = test.getDeclaredMethod("replay");
        assertThatThrownBy(() -> replay.invoke(test.getDeclaredConstructor().newInstance()))
                .cause()
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("echo", "rejected");
    }

    @Test
    void aClassWithNoFormIsRefusedBeforeTheSearch() {
        var suite = Probe.suite(Foreign.class, draw -> new Foreign(new StringBuilder()), steps -> false);

        assertThatThrownBy(() -> suite.run(Probe.options(1)))
                .hasMessageContainingAll("Foreign.text", "Scalar.map(StringBuilder.class");
    }
}
