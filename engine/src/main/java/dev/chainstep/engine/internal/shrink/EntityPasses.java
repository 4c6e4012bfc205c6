package dev.chainstep.engine.internal.shrink;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schema.Whole;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes over entities: all that bears one id, address or hash, in the operations and in the config. */
final class EntityPasses<C extends Record> {
    private static final int NAMES_TRIED = 4;
    private static final int MOST_STEPS_FOR_SUBSTITUTION = 32;

    /** The keys of an {@code IdMap} have no type of their own, so which kind of entity they name is a guess. */
    private static final Class<?> MAP_KEY = Long.class;

    private final Attempts<C, ?> attempts;

    EntityPasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
    }

    /** Drops all that mentions some entities, sparing those of the failing step. */
    void drop() {
        for (Class<?> type : types()) {
            Supplier<List<BigInteger>> candidates = () -> {
                List<BigInteger> all = new ArrayList<>(ids(type, site -> true));
                all.removeAll(ids(
                        type,
                        site -> site.step == Math.max(0, attempts.operations().size() - 1)));
                return all;
            };
            Chunks.remove(() -> candidates.get().size(), 1, (from, to) -> {
                Set<BigInteger> unwanted = Set.copyOf(candidates.get().subList(from, to));
                return attempts.withEdit(renaming(Set.of(type), id -> unwanted.contains(id) ? null : id));
            });
        }
    }

    /** Where the n-th accepted operation of a kind creates entity n, drops some and renumbers the later ones. */
    void dropCreations() {
        for (String kind :
                attempts.operations().stream().map(Operation::nameOf).distinct().toList()) {
            Supplier<List<Integer>> creations = () -> Edits.onBranch(attempts.operations()).stream()
                    .filter(i -> attempts.wasAccepted(i)
                            && Operation.nameOf(attempts.operations().get(i)).equals(kind))
                    .toList();
            for (Class<?> type : types()) {
                Set<Integer> steps = Set.copyOf(creations.get());
                if (ids(type, site -> steps.contains(site.step)).isEmpty()) {
                    Chunks.remove(
                            () -> creations.get().size(),
                            1,
                            (from, to) -> attempts.withEdit(
                                    dropping(creations.get().subList(from, to), closingGap(type, from, to))));
                }
            }
        }
    }

    /** Gives an entity a lower id: one that is free, another's in exchange, or another's so that the two are one. */
    void rename() {
        for (Class<?> type : types()) {
            for (BigInteger old : ids(type, site -> true)) {
                List<BigInteger> used = ids(type, site -> true);
                Stream<BigInteger> counting = Stream.iterate(BigInteger.ZERO, BigInteger.ONE::add);
                Stream<BigInteger> free =
                        Stream.iterate(BigInteger.ONE, BigInteger.ONE::add).filter(id -> !used.contains(id));
                for (BigInteger name : Stream.of(
                                counting.limit(NAMES_TRIED), used.stream().limit(NAMES_TRIED), free.limit(1))
                        .flatMap(names -> names)
                        .filter(each -> each.compareTo(old) < 0)
                        .distinct()
                        .toList()) {
                    UnaryOperator<BigInteger> merge = id -> id.equals(old) ? name : id;
                    UnaryOperator<BigInteger> swap = id -> id.equals(name) ? old : merge.apply(id);
                    if (attempts.withEdit(renaming(Set.of(type), merge))
                            || attempts.withEdit(renaming(Set.of(type), swap))
                            || attempts.withEdit(renaming(Set.of(type, MAP_KEY), swap))) {
                        break;
                    }
                }
            }
        }
    }

    /** Lets another entity do an entity's part, so that the steps that set the first one up can go. */
    void substitute() {
        for (Class<?> type : types()) {
            List<BigInteger> all = ids(type, site -> true);
            if (all.size() <= 2 * NAMES_TRIED && attempts.operations().size() <= MOST_STEPS_FOR_SUBSTITUTION) {
                all.forEach(old -> all.forEach(other -> substitute(type, old, other)));
            }
        }
    }

    private void substitute(Class<?> type, BigInteger old, BigInteger other) {
        List<Integer> mentions = attempts.outline().sites().stream()
                .filter(site -> site.step != Site.CONFIG && old.equals(idAt(site, Set.of(type))))
                .map(site -> site.step)
                .distinct()
                .toList();
        Function<Site, Object> renamed = renaming(Set.of(type), id -> id.equals(old) ? other : id);
        for (int dropped = mentions.size() - 1; dropped > 0 && !old.equals(other); dropped--) {
            if (attempts.withEdit(dropping(
                    mentions.subList(0, dropped),
                    site -> site.step == Site.CONFIG ? site.value : renamed.apply(site)))) {
                return;
            }
        }
    }

    private static Function<Site, Object> dropping(List<Integer> steps, Function<Site, Object> others) {
        Set<Integer> dropped = Set.copyOf(steps);
        return site -> dropped.contains(site.step) ? Site.DROP : others.apply(site);
    }

    private static Function<Site, Object> closingGap(Class<?> type, int from, int to) {
        return renaming(
                Set.of(type),
                id -> id.compareTo(BigInteger.valueOf(to)) >= 0
                        ? id.subtract(BigInteger.valueOf(to - from))
                        : id.intValue() >= from ? null : id);
    }

    /** An edit that gives entities other ids, and drops what holds one whose new id is null. */
    private static Function<Site, Object> renaming(
            Set<Class<?>> types, Function<BigInteger, @Nullable BigInteger> names) {
        return site -> {
            BigInteger id = idAt(site, types);
            if (id != null) {
                BigInteger name = names.apply(id);
                return name == null
                        ? Site.DROP
                        : name.equals(id) ? site.value : Shapes.make(requireNonNull(site.entity), name);
            }
            List<BigInteger> ids =
                    site.declared instanceof Schema.Many && site.children().size() > 1
                            ? site.children().stream()
                                    .map(item -> idAt(item, types))
                                    .takeWhile(Objects::nonNull)
                                    .toList()
                            : List.of();
            if (ids.isEmpty()
                    || ids.size() < site.children().size()
                    || !Comparators.isInStrictOrder(ids, Comparator.naturalOrder())) {
                return site.value;
            }
            // A list of ids that ascends most likely has to.
            Whole kind = requireNonNull(site.children().get(0).entity);
            return Shapes.rebuild(
                    site.shape,
                    site.value,
                    ids.stream()
                            .map(names)
                            .filter(Objects::nonNull)
                            .distinct()
                            .sorted()
                            .map(name -> Shapes.make(kind, name))
                            .toList());
        };
    }

    private static @Nullable BigInteger idAt(Site site, Set<Class<?>> types) {
        return site.entity != null && types.contains(site.entity.type()) ? site.entity.numberOf(site.value) : null;
    }

    private List<Class<?>> types() {
        return attempts.outline().sites().stream()
                .<Class<?>>map(site -> site.entity == null ? MAP_KEY : site.entity.type())
                .filter(type -> type != MAP_KEY)
                .distinct()
                .toList();
    }

    /** In ascending order. */
    private List<BigInteger> ids(Class<?> type, Predicate<Site> where) {
        Set<Class<?>> types = Set.of(type);
        return attempts.outline().sites().stream()
                .filter(where)
                .map(site -> idAt(site, types))
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }
}
