package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Range;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Suite;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A problem of the public shrinking challenge (github.com/jlink/shrinking-challenge), as one operation that a SUT
 * wrongly rejects. benchmarks/challenge.py states the same problems for Hypothesis.
 */
record Challenge<O extends Record & Operation>(
        String name, Class<O> type, Function<Draw, O> generator, Predicate<O> breaks, Predicate<O> smallest) {
    /** {@code calls} counts the SUT's from the first that failed. */
    record End(Operation operation, boolean smallest, int calls) {}

    record None() {}

    record Numbers(List<Integer> items) implements Operation {}

    record Bounded(@Range(min = 0, max = 1000, minSize = 1) List<Integer> items) implements Operation {}

    record Nested(List<List<Integer>> lists) implements Operation {
        List<Integer> all() {
            return lists.stream().flatMap(List::stream).toList();
        }
    }

    record Five(@Range(minSize = 5, maxSize = 5) List<List<Short>> lists) implements Operation {
        List<Short> all() {
            return lists.stream().flatMap(List::stream).sorted().toList();
        }
    }

    record Two(@Range(min = 1) int a, @Range(min = 1) int b) implements Operation {}

    record Deletion(List<Integer> items, @Range(min = 0) int index) implements Operation {}

    sealed interface Term {}

    record Num(int n) implements Term {}

    record Sum(Term a, Term b) implements Term {}

    record Quot(Term a, Term b) implements Term {}

    record Calculation(Term term) implements Operation {}

    record Heap(
            @Range(min = 0) int key,
            @Nullable Heap left,
            @Nullable Heap right) implements Operation {
        Heap {
            checkArgument((left == null || left.key >= key) && (right == null || right.key >= key));
        }
    }

    static List<Challenge<?>> all() {
        Term zero = new Num(0);
        return List.of(
                new Challenge<>(
                        "binheap",
                        Heap.class,
                        draw -> heap(draw, 0, draw.between(1, 20)),
                        heap -> !Comparators.isInOrder(keys(merged(heap.left, heap.right)), Comparator.naturalOrder()),
                        new Heap(0, null, new Heap(0, new Heap(0, null, null), new Heap(1, null, null)))::equals),
                new Challenge<>(
                        "bound5",
                        Five.class,
                        draw -> new Five(listOf(5, () -> listOf(draw.below(11), () -> (short) draw.anyLong()))),
                        five -> five.lists.stream().allMatch(list -> wrapped(list) < 256)
                                && wrapped(five.all()) >= 1280,
                        five -> five.all().equals(List.of(Short.MIN_VALUE, (short) -1))),
                new Challenge<>(
                        "calculator",
                        Calculation.class,
                        draw -> new Calculation(term(draw, 5)),
                        each -> hasNoLiteralZeroDivisor(each.term) && valueOf(each.term) == null,
                        each -> each.term.equals(new Quot(zero, new Sum(zero, zero)))),
                new Challenge<>(
                        "coupling",
                        Bounded.class,
                        draw -> new Bounded(listOf(draw.between(1, 20), () -> draw.between(0, 10))),
                        list -> isCoupled(list.items),
                        list -> list.items.equals(List.of(1, 0))),
                new Challenge<>(
                        "deletion",
                        Deletion.class,
                        draw -> new Deletion(
                                listOf(draw.below(20), () -> draw.between(-100, 100)), draw.between(0, 10)),
                        each -> each.index < each.items.size()
                                && Collections.frequency(each.items, each.items.get(each.index)) > 1,
                        new Deletion(List.of(0, 0), 0)::equals),
                difference("difference-zero", gap -> gap == 0, 10),
                difference("difference-small", gap -> gap >= 1 && gap <= 4, 6),
                difference("difference-one", gap -> gap == 1, 9),
                new Challenge<>(
                        "distinct",
                        Numbers.class,
                        draw -> new Numbers(ints(draw, 20)),
                        list -> Set.copyOf(list.items).size() >= 3,
                        list -> Set.of(List.of(0, 1, -1), List.of(0, 1, 2)).contains(list.items)),
                new Challenge<>(
                        "large-union-list",
                        Nested.class,
                        draw -> new Nested(listOf(draw.below(10), () -> ints(draw, 10))),
                        nested -> Set.copyOf(nested.all()).size() >= 5,
                        nested -> nested.lists.equals(List.of(List.of(0, 1, -1, 2, -2)))),
                new Challenge<>(
                        "length-list",
                        Bounded.class,
                        draw -> new Bounded(listOf(draw.between(1, 100), () -> draw.between(0, 1000))),
                        list -> Collections.max(list.items) >= 900,
                        list -> list.items.equals(List.of(900))),
                new Challenge<>(
                        "nested-lists",
                        Nested.class,
                        draw -> new Nested(listOf(draw.below(10), () -> ints(draw, 10))),
                        nested -> nested.all().size() > 10,
                        nested -> nested.lists.equals(List.of(Collections.nCopies(11, 0)))),
                new Challenge<>(
                        "reverse",
                        Numbers.class,
                        draw -> new Numbers(ints(draw, 20)),
                        list -> !Lists.reverse(list.items).equals(list.items),
                        list -> list.items.equals(List.of(0, 1))));
    }

    End shrink(long seed) {
        AtomicInteger calls = new AtomicInteger();
        Sut<None> sut = new Sut<>() {
            @Override
            public void start(None config) {}

            @Override
            public Reply perform(Operation operation) {
                boolean broken = breaks.test(type.cast(operation));
                calls.addAndGet(broken || calls.get() > 0 ? 1 : 0);
                return Reply.okIf(!broken);
            }

            @Override
            public Observation observe() {
                return new Observation();
            }
        };
        var model = RuleModel.named(name, None.class, none -> 0).withRule(type, (state, any) -> Answer.ok(state));
        var result = Suite.ofConfig(model, new None())
                .withSteps(1)
                .withAction("try", (state, draw) -> generator.apply(draw))
                .withSut(() -> sut)
                .run(Subject.options(seed).withTraces(100_000));
        Operation end =
                requireNonNull(result.findings().get(0).evidence()).operations().get(0);
        return new End(end, smallest.test(type.cast(end)), calls.get());
    }

    @Override
    public String toString() {
        return name;
    }

    private static Challenge<Two> difference(String name, IntPredicate gap, int smallest) {
        return new Challenge<>(
                name,
                Two.class,
                draw -> new Two(draw.between(1, 1000), draw.between(1, 1000)),
                two -> two.a >= 10 && gap.test(Math.abs(two.a - two.b)),
                new Two(10, smallest)::equals);
    }

    private static <T> List<T> listOf(int length, Supplier<T> item) {
        return Stream.generate(item).limit(length).toList();
    }

    private static List<Integer> ints(Draw draw, int bound) {
        return listOf(draw.below(bound), () -> (int) draw.anyLong());
    }

    private static short wrapped(List<Short> numbers) {
        return (short) numbers.stream().mapToInt(Short::intValue).sum();
    }

    private static boolean isCoupled(List<Integer> list) {
        return Collections.max(list) < list.size()
                && IntStream.range(0, list.size()).anyMatch(i -> list.get(i) != i && list.get(list.get(i)) == i);
    }

    private static Term term(Draw draw, int depth) {
        int kind = depth == 0 ? 0 : draw.below(4);
        return kind < 2
                ? new Num(draw.between(-1000, 1000))
                : kind == 2
                        ? new Sum(term(draw, depth - 1), term(draw, depth - 1))
                        : new Quot(term(draw, depth - 1), term(draw, depth - 1));
    }

    private static boolean hasNoLiteralZeroDivisor(Term term) {
        return term instanceof Quot quot
                ? !quot.b.equals(new Num(0)) && hasNoLiteralZeroDivisor(quot.a) && hasNoLiteralZeroDivisor(quot.b)
                : !(term instanceof Sum sum) || (hasNoLiteralZeroDivisor(sum.a) && hasNoLiteralZeroDivisor(sum.b));
    }

    /** Null if it divides by zero. */
    private static @Nullable Integer valueOf(Term term) {
        if (term instanceof Num num) {
            return num.n;
        }
        Integer a = valueOf(term instanceof Sum sum ? sum.a : ((Quot) term).a);
        Integer b = valueOf(term instanceof Sum sum ? sum.b : ((Quot) term).b);
        if (a == null || b == null || (term instanceof Quot && b == 0)) {
            return null;
        }
        return term instanceof Sum ? a + b : a / b;
    }

    private static Heap heap(Draw draw, int least, int size) {
        int key = draw.between(least, Integer.MAX_VALUE);
        Supplier<@Nullable Heap> child = () -> size == 0 || draw.oneIn(2) ? null : heap(draw, key, size / 2);
        return new Heap(key, child.get(), child.get());
    }

    private static @Nullable Heap merged(@Nullable Heap one, @Nullable Heap other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return one.key <= other.key
                ? new Heap(one.key, merged(one.right, other), one.left)
                : new Heap(other.key, merged(other.right, one), other.left);
    }

    /** Each key, then those to its right, then those to its left: the order that is wrongly taken for sorted. */
    private static List<Integer> keys(@Nullable Heap heap) {
        List<Integer> keys = new ArrayList<>();
        if (heap != null) {
            keys.add(heap.key);
            keys.addAll(keys(heap.right));
            keys.addAll(keys(heap.left));
        }
        return keys;
    }
}
