package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Passes over entities: all that bears one {@link Id}, in the operations and in the config. */
final class EntityPasses<C extends Record> {
    private static final int NAMES_TRIED = 4;
    private static final int MOST_STEPS_FOR_SUBSTITUTION = 32;

    private final Attempts<C, ?> attempts;

    EntityPasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
    }

    /** Drops all that mentions some entities, sparing those of the failing step. */
    void drop() {
        for (Class<?> type : types()) {
            Supplier<List<Id>> candidates = () -> {
                List<Id> all = new ArrayList<>(entities(attempts.best(), type));
                all.removeAll(
                        attempts.operations().isEmpty()
                                ? List.of()
                                : entities(
                                        attempts.operations()
                                                .get(attempts.operations().size() - 1),
                                        type));
                return all;
            };
            Chunks.remove(() -> candidates.get().size(), 1, (from, to) -> {
                Set<Id> unwanted = Set.copyOf(candidates.get().subList(from, to));
                return attempts.with(() -> without(attempts.best(), unwanted::contains));
            });
        }
    }

    /** Where the n-th accepted operation of a kind creates entity n, drops some and renumbers the later ones. */
    void dropCreations() {
        for (Class<?> kind :
                attempts.operations().stream().map(Object::getClass).distinct().toList()) {
            Supplier<List<Integer>> creations = () -> attempts.branch().steps().stream()
                    .filter(step -> step.accepted()
                            && step.operation().getClass() == kind
                            && step.number() <= attempts.operations().size())
                    .map(step -> step.number() - 1)
                    .toList();
            for (Class<?> type : types()) {
                if (creations.get().stream()
                        .allMatch(i ->
                                entities(attempts.operations().get(i), type).isEmpty())) {
                    Chunks.remove(
                            () -> creations.get().size(),
                            1,
                            (from, to) ->
                                    dropCreations(Set.copyOf(creations.get().subList(from, to)), type, from, to));
                }
            }
        }
    }

    private boolean dropCreations(Set<Integer> positions, Class<?> type, int from, int to) {
        return attempts.with(() -> {
            TestCase<C> fewer =
                    attempts.best().withOperations(Edits.keep(attempts.operations(), i -> !positions.contains(i)));
            TestCase<C> unmentioned = without(
                    fewer, node -> type.isInstance(node) && ((Id) node).value() >= from && ((Id) node).value() < to);
            return renamed(unmentioned, type, id -> id >= to ? id - (to - from) : id, false);
        });
    }

    /** Gives an entity a lower id: one that is free, another's in exchange, or another's so that the two are one. */
    void rename() {
        for (Class<?> type : types()) {
            for (Id entity : entities(attempts.best(), type)) {
                long old = entity.value();
                LongStream used = entities(attempts.best(), type).stream()
                        .mapToLong(Id::value)
                        .limit(NAMES_TRIED);
                for (long name : LongStream.concat(LongStream.range(0, NAMES_TRIED), used)
                        .filter(each -> each < old)
                        .distinct()
                        .toArray()) {
                    LongUnaryOperator merge = id -> id == old ? name : id;
                    LongUnaryOperator swap = id -> id == old ? name : id == name ? old : id;
                    if (rename(type, merge, false) || rename(type, swap, false) || rename(type, swap, true)) {
                        break;
                    }
                }
            }
        }
    }

    /** Lets another entity do an entity's part, so that the steps that set the first one up can go. */
    void substitute() {
        for (Class<?> type : types()) {
            List<Id> all = entities(attempts.best(), type);
            for (int i = 0;
                    i < all.size()
                            && all.size() <= 2 * NAMES_TRIED
                            && attempts.operations().size() <= MOST_STEPS_FOR_SUBSTITUTION;
                    i++) {
                for (Id other : all) {
                    substitute(all.get(i), other);
                }
            }
        }
    }

    private void substitute(Id old, Id other) {
        List<Operation> operations = attempts.operations();
        List<Integer> mentions = Edits.where(
                operations, operation -> entities(operation, old.getClass()).contains(old));
        for (int dropped = mentions.size() - 1; dropped > 0 && !old.equals(other); dropped--) {
            Set<Integer> setUp = Set.copyOf(mentions.subList(0, dropped));
            if (attempts.withOperations(() -> Edits.rewrite(
                    operations,
                    i -> setUp.contains(i)
                            ? List.of()
                            : List.of(Trees.replace(operations.get(i), node -> old.equals(node) ? other : node))))) {
                return;
            }
        }
    }

    private boolean rename(Class<?> type, LongUnaryOperator names, boolean mapKeysToo) {
        return attempts.with(() -> renamed(attempts.best(), type, names, mapKeysToo));
    }

    /** The keys of an {@link IdMap} have no type, so whether they name this kind of entity is a guess. */
    private static <T> T renamed(T root, Class<?> type, LongUnaryOperator names, boolean mapKeysToo) {
        return Trees.replace(root, node -> {
            if (type.isInstance(node)) {
                return Numbers.like(node, BigInteger.valueOf(names.applyAsLong(((Id) node).value())));
            } else if (mapKeysToo && node instanceof IdMap<?> map) {
                IdMap<Object> rekeyed = IdMap.empty();
                for (IdMap.Entry<?> entry : map) {
                    rekeyed = rekeyed.put(names.applyAsLong(entry.id()), renamed(entry.value(), type, names, true));
                }
                return rekeyed;
            } else if (Trees.isCollection(node)
                    && !(node instanceof IdMap)
                    && Trees.children(node).stream().allMatch(type::isInstance)) {
                // A list of ids that ascends most likely has to.
                List<Id> ids = Trees.children(node).stream().map(Id.class::cast).toList();
                Stream<Id> changed = ids.stream().map(id -> renamed(id, type, names, false));
                boolean ascends =
                        com.google.common.collect.Comparators.isInStrictOrder(ids, Comparator.comparingLong(Id::value));
                return Trees.rebuild(
                        node,
                        new ArrayList<>(
                                (ascends ? changed.distinct().sorted(Comparator.comparingLong(Id::value)) : changed)
                                        .toList()));
            }
            return node;
        });
    }

    @SuppressWarnings("unchecked")
    private TestCase<C> without(TestCase<C> testCase, Predicate<Object> unwanted) {
        List<Operation> operations = testCase.operations();
        C config = (C) Objects.requireNonNullElse(Trees.without(testCase.config(), unwanted), testCase.config());
        return new TestCase<>(
                config.equals(testCase.config()) || attempts.rerun.allows(config) ? config : testCase.config(),
                Edits.rewrite(
                        operations,
                        i -> Stream.ofNullable((Operation) Trees.without(operations.get(i), unwanted))
                                .toList()),
                testCase.ending());
    }

    private List<Class<?>> types() {
        return ImmutableSet.<Class<?>>copyOf(Lists.transform(entities(attempts.best(), Id.class), Id::getClass))
                .asList();
    }

    /** In ascending order. */
    private static List<Id> entities(Object root, Class<?> type) {
        Set<Id> found = new LinkedHashSet<>();
        Trees.visit(root, node -> {
            if (type.isInstance(node)) {
                found.add((Id) node);
            }
        });
        return found.stream().sorted(Comparator.comparingLong(Id::value)).toList();
    }
}
