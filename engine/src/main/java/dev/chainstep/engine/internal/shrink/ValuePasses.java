package dev.chainstep.engine.internal.shrink;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Sets;
import dev.chainstep.model.internal.schema.Schema;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Passes that make the {@link Moves} on the config and on each operation, and on equal values together. */
final class ValuePasses<C extends Record> {
    private final Attempts<C, ?> attempts;

    /** A field that was never drawn negative may be one that cannot be. */
    private final Set<Schema> seenNegative = Sets.newIdentityHashSet();

    ValuePasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
        attempts.outline().sites().stream()
                .filter(site -> site.isQuantity() && site.number().signum() < 0)
                .forEach(site -> seenNegative.add(site.declared));
    }

    void prune() {
        onEachRoot(root -> {
            Moves.clearAll(root);
            root.walk(Moves::prune);
        });
    }

    void pruneLinked() {
        onEachRoot(root -> root.walk(Moves::pruneLinked));
    }

    void clear() {
        onEachRoot(Moves::clear);
    }

    void lowerEach() {
        onEachRoot(root -> root.walk(this::lower));
    }

    void stride() {
        onEachRoot(root -> root.walk(Moves::stride));
    }

    void reorder() {
        onEachRoot(root -> root.walk(Moves::reorder));
    }

    void regraft() {
        onEachRoot(TreeMoves::regraft);
    }

    /** Amounts tend to have to keep their proportions. */
    void scaleDown() {
        for (long divisor : new long[] {1_000_000_000, 1000, 10, 2}) {
            BigInteger by = BigInteger.valueOf(divisor);
            while (attempts.withEdit(site -> site.isQuantity()
                            && !attempts.outline().isInTick(site)
                            && site.number().abs().compareTo(by.multiply(BigInteger.TEN)) >= 0
                    ? site.holding(site.number().divide(by))
                    : site.value)) {}
        }
    }

    /** Values that are equal tend to have to stay so. */
    void simplifyEqualsTogether() {
        for (Object value : equalSites().keySet()) {
            Outline<C> outline = attempts.outline();
            List<Site> equal = equalSites().get(value);
            if (equal == null) {
                continue;
            }
            Site first = equal.get(0);
            Focus focus = new Focus(
                    first,
                    simpler -> attempts.withSimpler(() -> outline.edited(site -> !equal.contains(site)
                            ? site.value
                            : site.isQuantity()
                                    ? site.holding(((Schema.Whole) first.shape).numberOf(simpler.get()))
                                    : simpler.get())));
            focus.walk(Moves::prune);
            Moves.clear(focus);
            focus.walk(this::lower);
        }
    }

    private Map<Object, List<Site>> equalSites() {
        Outline<C> outline = attempts.outline();
        Map<Object, List<Site>> sites = outline.sites().stream()
                .filter(site -> site.value != null && !outline.isInTick(site))
                .filter(site -> !(site.declared instanceof Schema.Whole) || site.isQuantity())
                .collect(groupingBy(ValuePasses::identity, LinkedHashMap::new, toList()));
        sites.values().removeIf(equal -> equal.size() == 1);
        return sites;
    }

    private static Object identity(Site site) {
        return site.isQuantity()
                ? site.number()
                : site.declared instanceof Schema.Binary binary
                        ? List.of(binary.type(), binary.bytesOf(site.value))
                        : List.of(site.value);
    }

    private void lower(Focus focus) {
        Moves.lower(focus, seenNegative::contains);
    }

    private void onEachRoot(Consumer<Focus> pass) {
        for (int step = Site.CONFIG; step < attempts.operations().size(); step++) {
            Outline<C> outline = attempts.outline();
            Site root = outline.root(step);
            pass.accept(new Focus(root, value -> attempts.withSimpler(() -> outline.withRoot(root.step, value.get()))));
        }
    }
}
