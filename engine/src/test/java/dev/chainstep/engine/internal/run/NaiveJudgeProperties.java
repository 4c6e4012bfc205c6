package dev.chainstep.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.chainstep.model.Answer;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Creation;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Ref;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import io.vavr.collection.TreeMap;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Generated models and generated wrong SUTs, judged by the engine and by a judge too simple to be wrong. */
class NaiveJudgeProperties {
    record Config() {}

    record Poke(int key, int value) implements Operation {}

    record Open(Ref creates) implements Creation {}

    record Use(Ref account) implements Operation {}

    /** {@code mood} is hidden, and decides later answers. */
    record State(TreeMap<String, String> keys, int mood, IdMap<Value> accounts) {
        State with(String key, String value) {
            return new State(value == null ? keys.remove(key) : keys.put(key, value), mood, accounts);
        }
    }

    enum Flaw {
        NONE,
        OUTCOME,
        REASON,
        RESULT,
        RESULT_KIND,
        VALUE,
        SPELLING,
        EXTRA_KEY,
        UNREPORTED,
        WHOLE_ONLY,
        UNDOES_TOO_LITTLE,
        THROWS
    }

    /** All that a seed decides of a model and its SUT. */
    record World(
            long seed,
            boolean choices,
            boolean refs,
            boolean changes,
            boolean batches,
            boolean forks,
            boolean partial,
            Flaw flaw,
            int flawedStep) {
        static World of(long seed) {
            Draw draw = Draw.seeded(seed);
            return new World(
                    seed,
                    draw.oneIn(2),
                    draw.oneIn(3),
                    draw.oneIn(2),
                    draw.oneIn(2),
                    draw.oneIn(2),
                    draw.oneIn(3),
                    draw.oneOf(Flaw.class),
                    draw.between(1, 20));
        }

        Answer<State> poke(State state, Poke poke) {
            Draw draw = Draw.seeded(seed + Objects.hash(poke.key, poke.value, state.mood, state.keys.size()));
            State next = state.with(draw.among("a/", "b/") + poke.key, poke.value == 0 ? null : poke.value + ".10");
            return switch (draw.below(choices ? 7 : 5)) {
                case 0 -> Answer.rejected(draw.among("busy", "rejected"));
                case 1 -> Answer.rejected("fee", next);
                case 2 -> Answer.ok(next).returning(state.mood + poke.value);
                case 5 -> Answer.anyOf(Answer.ok(next), Answer.rejected("busy"));
                case 6 -> Answer.anyOf(Answer.ok(next), Answer.ok(new State(next.keys, 1 - next.mood, next.accounts)));
                default -> Answer.ok(next);
            };
        }

        Model<Config, State> model() {
            Function<String, View<State>> family = prefix -> View.eachEntry(
                    state ->
                            state.keys.filterKeys(key -> key.startsWith(prefix)).mapKeys(key -> key.substring(2)),
                    View.key(prefix + "*", value -> value));
            RuleModel<Config, State> model = RuleModel.named(
                            "generated", Config.class, config -> new State(TreeMap.empty(), 0, IdMap.empty()))
                    .withRule(Poke.class, this::poke)
                    .withKeys(View.all(family.apply("a/"), family.apply("b/")));
            return !refs
                    ? model
                    : model.withRule(
                                    Open.class,
                                    (state, open) -> Answer.okWithResult(id -> new State(
                                            state.keys,
                                            state.mood,
                                            state.accounts.put(open.creates, Value.of(id.asLong())))))
                            .withRule(
                                    Use.class,
                                    (state, use) -> state.accounts.contains(use.account)
                                            ? Answer.ok(state).returning(state.accounts.get(use.account))
                                            : Answer.rejected("unknown"));
        }

        Map<String, String> visible(Map<String, String> keys) {
            return Map.copyOf(Maps.filterKeys(keys, key -> !partial || key.startsWith("a/")));
        }
    }

    /** One step as the SUT showed it, with a null reply if it threw. {@code reported} is what its replies add up to. */
    record Shown(Operation operation, Reply reply, Map<String, String> reported, Map<String, String> whole) {}

    /** Follows the model by its own choices, but for one flaw. */
    static final class Imitation implements Sut<Config> {
        final World world;
        final Model<Config, State> model;
        final List<Shown> log = new ArrayList<>();
        final List<State> states = new ArrayList<>();
        Map<String, String> whole;
        Map<String, String> reported;

        Imitation(World world) {
            this.world = world;
            model = world.model();
        }

        @Override
        public void start(Config config) {
            log.clear();
            states.clear();
            states.add(model.initial(config));
            whole = Map.of();
            reported = Map.of();
        }

        @Override
        public Reply perform(Operation operation) {
            Flaw flaw = log.size() + 1 >= world.flawedStep ? world.flaw : Flaw.NONE;
            if (flaw == Flaw.THROWS) {
                log.add(new Shown(operation, null, Map.of(), Map.of()));
                throw new IllegalStateException("flaw");
            }
            Reply reply = spoil(follow(operation, flaw), flaw);
            Map<String, String> before = reported;
            Map<String, String> right = Iterables.getLast(states).keys.toJavaMap();
            whole = spoil(right, flaw);
            reported =
                    !world.changes ? whole : flaw == Flaw.UNREPORTED ? before : flaw == Flaw.WHOLE_ONLY ? right : whole;
            log.add(new Shown(operation, reply, reported, whole));
            Observation changes = new Observation();
            Sets.union(before.keySet(), reported.keySet()).stream()
                    .filter(key -> !Objects.equals(before.get(key), reported.get(key)))
                    .sorted()
                    .forEach(key -> changes.put(key, reported.get(key)));
            return world.changes ? reply.withChanges(changes) : reply;
        }

        private Reply follow(Operation operation, Flaw flaw) {
            State state = Iterables.getLast(states);
            if (operation instanceof ChainOperation.Rollback rollback) {
                long undone = Math.max(0, rollback.steps() - (flaw == Flaw.UNDOES_TOO_LITTLE ? 1 : 0));
                states.subList((int) Math.max(1, states.size() - undone), states.size())
                        .clear();
                return Reply.ok();
            } else if (operation instanceof Use use) {
                states.add(state);
                return use.account.result() == null
                        ? Reply.rejected("unknown")
                        : Reply.ok().withResult(use.account.result());
            }
            Value id = Value.of(100 + log.size());
            List<Answer.Exactly<State>> allowed = exact(model.apply(state, operation), id);
            Answer.Exactly<State> taken = allowed.get(log.size() % allowed.size());
            states.add(taken.nextOr(state));
            return new Reply(taken.outcome(), null, null, operation instanceof Open ? id : taken.result());
        }

        private static Reply spoil(Reply reply, Flaw flaw) {
            return switch (flaw) {
                case OUTCOME -> Reply.okIf(!reply.outcome().isOk());
                case REASON -> reply.outcome().isOk() ? reply : Reply.rejected("other");
                case RESULT -> reply.withResult(3);
                case RESULT_KIND -> reply.withResult("three");
                default -> reply;
            };
        }

        private static Map<String, String> spoil(Map<String, String> right, Flaw flaw) {
            Map<String, String> keys = new HashMap<>(right);
            switch (flaw) {
                case VALUE, WHOLE_ONLY -> keys.replace("b/1", "wrong");
                case SPELLING -> keys.replace("a/1", "1.10", "1.1");
                case EXTRA_KEY -> keys.put("b/9", "extra");
                default -> {}
            }
            return keys;
        }

        @Override
        public Observation observe() {
            Observation all = new Observation();
            whole.forEach(all::put);
            return all;
        }

        @Override
        public Support support() {
            Support support = world.forks ? Support.DEFAULT.withRollback() : Support.DEFAULT;
            return world.partial ? support.observing("a/*") : support;
        }

        @Override
        public boolean takesBatches() {
            return world.batches;
        }
    }

    static List<Answer.Exactly<State>> exact(Answer<State> answer, Value result) {
        if (answer instanceof Answer.AnyOf<State> any) {
            return any.allowed().stream()
                    .flatMap(each -> exact(each, result).stream())
                    .toList();
        } else if (answer instanceof Answer.Awaiting<State> awaiting) {
            return result instanceof Numeral ? List.of(Answer.ok(awaiting.next().apply(result))) : List.of();
        }
        return List.of((Answer.Exactly<State>) answer);
    }

    /** The first step that no history of the model explains, from 1; 0 if there is none. */
    static int naiveVerdict(World world, List<Operation> sent, List<Shown> log, IntPredicate looksAtWhole) {
        Model<Config, State> model = world.model();
        Set<io.vavr.collection.List<State>> histories = Set.of(io.vavr.collection.List.of(model.initial(new Config())));
        for (int step = 1; step <= sent.size(); step++) {
            Shown shown = log.get(step - 1);
            Set<io.vavr.collection.List<State>> next = new HashSet<>();
            for (io.vavr.collection.List<State> history :
                    shown.reply == null ? Set.<io.vavr.collection.List<State>>of() : histories) {
                if (sent.get(step - 1) instanceof ChainOperation.Rollback rollback) {
                    next.addAll(
                            shown.reply.outcome().isOk()
                                    ? Set.of(history.drop((int) Math.min(rollback.steps(), history.size() - 1)))
                                    : Set.of());
                    continue;
                }
                for (Answer.Exactly<State> answer :
                        exact(model.apply(history.head(), sent.get(step - 1)), shown.reply.result())) {
                    String expected = answer.outcome().name();
                    String actual = shown.reply.outcome().name();
                    boolean anyReason = List.of(expected, actual).contains("rejected")
                            && !List.of(expected, actual).contains("ok");
                    if ((expected.equals(actual) || anyReason)
                            && (answer.result() == null || answer.result().equals(shown.reply.result()))) {
                        next.add(history.prepend(answer.nextOr(history.head())));
                    }
                }
            }
            boolean whole = looksAtWhole.test(step);
            next.removeIf(
                    history -> !world.visible(history.head().keys.toJavaMap()).equals(world.visible(shown.reported))
                            || (whole && !world.visible(shown.whole).equals(world.visible(shown.reported))));
            if (next.isEmpty()) {
                return step;
            }
            histories = next;
        }
        return 0;
    }

    @Property(tries = 3000, seed = "1")
    void theEngineFailsAtTheStepAtWhichANaiveJudgeDoes(@ForAll long seed) {
        World world = World.of(seed);
        Draw draw = Draw.seeded(seed + 1);
        List<Operation> sent = Stream.<Operation>generate(() -> world.forks && draw.oneIn(5)
                        ? new ChainOperation.Rollback(draw.between(0, 4))
                        : world.refs && draw.oneIn(3)
                                ? draw.<Operation>among(
                                        new Open(new Ref(draw.below(2))), new Use(new Ref(draw.below(2))))
                                : new Poke(draw.below(3), draw.below(3)))
                .limit(24)
                .toList();
        RunMode.Scrutiny scrutiny = draw.oneOf(RunMode.Scrutiny.class);
        Imitation sut = new Imitation(world);

        Failure failure = Session.of(
                        Suite.ofConfig(world.model(), new Config())
                                .withSut(() -> sut)
                                .parts(),
                        RunOptions.defaults())
                .run(
                        new TestCase<>(new Config(), sent, null),
                        new RunMode(RunMode.Source.GENERATED, scrutiny, 7, property -> false))
                .failure();

        IntPredicate looksAtWhole = step -> scrutiny != RunMode.Scrutiny.CHANGES
                && (scrutiny != RunMode.Scrutiny.WHOLE_AT_END || step == sent.size());
        int expected = naiveVerdict(world, sent.subList(0, sut.log.size()), sut.log, looksAtWhole);
        assertThat(failure == null ? 0 : failure.step())
                .as("%s: %s", world, failure)
                .isEqualTo(expected);
        assertThat(failure != null || sut.log.size() == sent.size()).isTrue();
        assertThat(world.flaw != Flaw.NONE || failure == null).isTrue();
        Statistics.collect(world.flaw, failure != null);
        Statistics.coverage(seen -> EnumSet.complementOf(EnumSet.of(Flaw.NONE))
                .forEach(flaw -> seen.check(flaw, true).count(count -> count > 20)));
    }
}
