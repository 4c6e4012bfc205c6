package dev.chainstep.engine.internal.explore.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.engine.internal.explore.Probes;
import dev.chainstep.model.AmendedModel;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import java.lang.reflect.Proxy;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ProbedModelTest {
    record None() {}

    record Put(long amount) implements Operation {}

    record Cap(long amount) implements Operation {}

    record Divide(long by) implements Operation {}

    private record Secret(long value, String name) {}

    private enum Size {
        SMALL,
        LARGE {
            @Override
            long limit(long amount) {
                return amount > 1001 ? super.limit(amount) : 0;
            }
        };

        long limit(long amount) {
            return amount == 1002 ? 1 : 2;
        }
    }

    private interface Fee {
        default long on(long amount) {
            return Math.min(amount, 1003);
        }
    }

    /** Every kind of call and construction, each with a comparison against a number of its own. */
    private static Answer<Long> put(Long total, Put put) {
        Secret secret = new Secret(put.amount > 1004 ? 1 : 0, "n" + put.amount);
        long sum = (put.amount % 2 == 0 ? Size.SMALL : Size.LARGE).limit(put.amount) + new Fee() {}.on(put.amount);
        sum += LongStream.of(put.amount)
                .filter(each -> each + secret.value < 1005)
                .count();
        Supplier<List<Long>> lists = ArrayList::new;
        try {
            sum += switch (secret.name) {
                case "n7" -> lists.get().get(0);
                default -> BigInteger.valueOf(put.amount).compareTo(BigInteger.valueOf(1006));
            };
        } catch (IndexOutOfBoundsException e) {
            return Answer.rejected("seven");
        }
        return Answer.ok(total + sum);
    }

    private static Model<None, Long> model(long cap, LongUnaryOperator stored) {
        return RuleModel.named("sum", None.class, none -> 0L)
                .withRule(Put.class, ProbedModelTest::put)
                .withRule(Cap.class, (total, op) -> Answer.ok(op.amount < cap ? stored.applyAsLong(op.amount) : total))
                .withRule(Divide.class, (total, op) -> Answer.ok(total / op.by));
    }

    private static final Model<None, Long> MODEL = model(1007, amount -> amount >= 1008 ? 0 : amount);

    private static final class Heard implements Probes {
        final List<Long> against = new ArrayList<>();

        @Override
        public void branch(int site) {}

        @Override
        public void compare(int site, long left, long right) {
            against.add(right);
        }

        @Override
        public void compare(int site, BigInteger left, BigInteger right) {
            against.add(right.longValue());
        }
    }

    @Test
    void theCopyAnswersAsTheModelDoesAndTellsOfEveryComparison() {
        Heard heard = new Heard();
        ProbedModel<Long> probed = new ProbedModel<>(MODEL);
        for (long amount : new long[] {0, 7, 8, 1002, 1003, 1005, 1006, 2001}) {
            for (Operation operation : List.of(new Put(amount), new Cap(amount))) {
                assertThat(probed.apply(5L, operation, heard)).isEqualTo(MODEL.apply(5L, operation));
            }
        }
        assertThat(heard.against).contains(1001L, 1002L, 1003L, 1004L, 1005L, 1006L, 1007L, 1008L);
    }

    @Test
    void anAmendedModelIsProbedInBothItsRules() {
        var amended = AmendedModel.derive("amended", MODEL, none -> 0)
                .withRule(Cap.class, (state, cap, original) -> cap.amount == 1009 ? Answer.ok(state) : original.get());
        Heard heard = new Heard();
        new ProbedModel<>(amended).apply(amended.initial(new None()), new Cap(1), heard);
        assertThat(heard.against).contains(1009L, 1007L);
    }

    @Test
    void whatTheModelThrowsIsThrownAndTheProbesStay() {
        Heard heard = new Heard();
        ProbedModel<Long> probed = new ProbedModel<>(MODEL);
        assertThatThrownBy(() -> probed.apply(1L, new Divide(0), heard)).isInstanceOf(ArithmeticException.class);
        probed.apply(1L, new Cap(1), heard);
        assertThat(heard.against).contains(1007L);
    }

    @Test
    @SuppressWarnings("unchecked")
    void aModelWithNoClassFileAnswersWithoutProbes() {
        Model<None, Long> generated = (Model<None, Long>) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Model.class},
                (proxy, method, arguments) -> method.invoke(MODEL, arguments));
        Heard heard = new Heard();
        assertThat(new ProbedModel<>(generated).apply(1L, new Cap(3), heard)).isEqualTo(Answer.ok(3L));
        assertThat(heard.against).isEmpty();
    }
}
