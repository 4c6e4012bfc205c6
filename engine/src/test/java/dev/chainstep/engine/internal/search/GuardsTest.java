package dev.chainstep.engine.internal.search;

import static com.google.common.base.Preconditions.checkArgument;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.chainstep.engine.internal.search.Mirror.None;
import dev.chainstep.model.Address;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Hash;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.RuleModel;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import io.vavr.collection.HashSet;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With no Actions, the search gets past the checks that rules make of their arguments. */
class GuardsTest {
    private static final Set<String> ROLES = Set.of("minter", "burner");
    private static final Map<Long, String> TIERS = Map.of(3131L, "silver", 77_777L, "gold");

    private static final Address ADMIN = new Address(Bytes.of("0x7a5fa00000219ab540356cbb839cbe05303d7705"));
    private static final Instant OPENING = Instant.ofEpochSecond(1_700_000_000);

    record Call(
            String text,
            Bytes data,
            int code,
            long slot,
            BigInteger amount,
            Address from,
            List<Boolean> flags,
            BigFraction cover,
            Instant at)
            implements Operation {}

    enum Guard {
        LENGTH_OF_TEXT,
        LENGTH_OF_BYTES,
        WIDTH,
        PREFIX,
        SUFFIX,
        SWITCH_ON_TEXT,
        SPARSE_SWITCH,
        DENSE_SWITCH,
        CONSTANT_SET,
        CONSTANT_MAP,
        CONSTANT_ADDRESS,
        LONG_LIST,
        HIGH_RATIO,
        DEADLINE;

        boolean passes(Call call) {
            return switch (this) {
                case LENGTH_OF_TEXT -> call.text.length() == 40;
                case LENGTH_OF_BYTES -> call.data.length() == 48;
                case WIDTH -> call.amount.bitLength() == 160;
                case PREFIX -> call.text.startsWith("ipfs://") && call.text.length() > 10;
                case SUFFIX -> call.text.endsWith(".eth");
                case SWITCH_ON_TEXT ->
                    switch (call.text) {
                        case "minter", "burner" -> true;
                        default -> false;
                    };
                case SPARSE_SWITCH ->
                    switch (call.code) {
                        case 4242, 31_337 -> true;
                        default -> false;
                    };
                case DENSE_SWITCH ->
                    switch (call.code) {
                        case 4242, 4243, 4244 -> true;
                        default -> false;
                    };
                case CONSTANT_SET -> ROLES.contains(call.text);
                case CONSTANT_MAP -> TIERS.containsKey(call.slot);
                case CONSTANT_ADDRESS -> call.from.equals(ADMIN);
                case LONG_LIST -> call.flags.size() == 100;
                case HIGH_RATIO -> call.cover.compareTo(BigFraction.of(3, 2)) >= 0;
                case DEADLINE -> call.at.isAfter(OPENING) && call.at.isBefore(OPENING.plusSeconds(60));
            };
        }
    }

    private static <O extends Record & Operation> boolean reaches(
            Model<None, Integer> model, Class<O> type, Predicate<O> goal) {
        return reaches(model, (n, op) -> goal.test(type.cast(op)));
    }

    private static <S> boolean reaches(Model<None, S> model, BiPredicate<S, Operation> goal) {
        return !Suite.ofConfig(model, new None())
                .withSut(Mirror.failingAt(model, goal))
                .run(RunOptions.defaults()
                        .withSeed(1)
                        .withTraces(30)
                        .withThreads(1)
                        .withShrinkTime(Duration.ZERO)
                        .withoutSaving())
                .findings()
                .isEmpty();
    }

    private static RuleModel<None, Integer> model() {
        return RuleModel.named("guarded", None.class, none -> 0);
    }

    @ParameterizedTest
    @EnumSource
    void isPassed(Guard guard) {
        Model<None, Integer> model =
                model().withRule(Call.class, (n, call) -> guard.passes(call) ? Answer.ok(n) : Answer.rejected("no"));
        assertThat(reaches(model, Call.class, guard::passes)).isTrue();
    }

    record Enter(long slot) implements Operation {}

    @ParameterizedTest
    @ValueSource(longs = {0, 7199})
    void theFirstAndLastSlotOfAnEpochAreMet(long offset) {
        Model<None, Integer> model =
                model().withRule(Enter.class, (n, enter) -> Answer.ok(n).returning(enter.slot / 7200));
        assertThat(reaches(model, Enter.class, enter -> enter.slot > 7200 && enter.slot % 7200 == offset))
                .isTrue();
    }

    record Register(String name, Bytes key) implements Operation {
        Register {
            checkArgument(5 <= name.length() && name.length() <= 12);
            checkArgument(key.length() == 48);
        }
    }

    @Test
    void theSizesThatAConstructorTakesAreLearnt() {
        Model<None, Integer> model = model().withRule(Register.class, (n, register) -> Answer.ok(n));
        for (int size : List.of(5, 12)) {
            assertThat(reaches(model, Register.class, register -> register.name.length() == size))
                    .isTrue();
        }
    }

    record Vest(long start, long cliff, long end, BigFraction cover) implements Operation {
        Vest {
            checkArgument(0 <= start && start < cliff && cliff <= end);
            checkArgument(cover.compareTo(BigFraction.of(2)) >= 0);
        }
    }

    @Test
    void soAreAChainOfBoundsAndThoseOfARatio() {
        Model<None, Integer> model =
                model().withRule(Vest.class, (n, vest) -> vest.start > 50_000 ? Answer.ok(n) : Answer.rejected("past"));
        assertThat(reaches(model, Vest.class, vest -> vest.start > 50_000)).isTrue();
    }

    record Swap(boolean claims, Hash lock, long secret) implements Operation {
        Hash digest() {
            return new Hash(Bytes.of(Hashing.sha256().hashLong(secret).asBytes()));
        }
    }

    @Test
    void aHashLockIsOpenedThoughItIsLookedUpInALibrarysSet() {
        Model<None, HashSet<Hash>> model = RuleModel.named("swaps", None.class, none -> HashSet.<Hash>empty())
                .withRule(
                        Swap.class,
                        (locks, swap) -> !swap.claims
                                ? Answer.ok(locks.add(swap.lock))
                                : locks.contains(swap.digest())
                                        ? Answer.ok(locks.remove(swap.digest()))
                                        : Answer.rejected("no"));
        assertThat(reaches(
                        model, (locks, op) -> op instanceof Swap swap && swap.claims && locks.contains(swap.digest())))
                .isTrue();
    }

    record Join(String validator) implements Operation {}

    @Test
    void aSetOfAHundredIsFilledUnderNewNames() {
        Model<None, HashSet<String>> model = RuleModel.named("seats", None.class, none -> HashSet.<String>empty())
                .withRule(
                        Join.class,
                        (seats, join) ->
                                seats.size() < 100 ? Answer.ok(seats.add(join.validator)) : Answer.rejected("full"));
        assertThat(reaches(model, (seats, op) -> seats.size() == 100)).isTrue();
    }

    record Name(String text) implements Operation {}

    @Test
    void textsThatASutMayMangleAreSentThoughTheModelIgnoresThem() {
        Model<None, Integer> model = model().withRule(Name.class, (n, name) -> Answer.ok(n));
        for (String mangled : List.of("[A-Z]+", "\\P{ASCII}+", ".{33,}")) {
            assertThat(reaches(model, Name.class, name -> name.text.matches(mangled)))
                    .isTrue();
        }
    }
}
