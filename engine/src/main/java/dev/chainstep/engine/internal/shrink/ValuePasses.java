package dev.chainstep.engine.internal.shrink;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Passes that simplify the arguments of operations and the fields of the config. */
final class ValuePasses<C extends Record> {
    private static final int CONFIG = -1;
    /** A short text is likely a name. A piece of one is no easier to read, and names something that was never there. */
    private static final int LONGEST_NAME = 16;

    private static final List<BigFraction> SIMPLE_RATIOS = List.of(
            BigFraction.ZERO, BigFraction.ONE, BigFraction.of(1, 2), BigFraction.of(1, 4), BigFraction.of(1, 10));

    private interface SitePass {
        void run(int part, int position, Site site);
    }

    private final Attempts<C, ?> attempts;

    ValuePasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
    }

    /** Shortens lists and maps; lists of one length in one record also together, as they often go in pairs. */
    void dropItems() {
        forEachSite((part, position, site) -> {
            if (Trees.isCollection(site.value())) {
                Chunks.remove(
                        () -> Trees.children(siteAt(part, position).value()).size(), 1, (from, to) -> {
                            Site now = siteAt(part, position);
                            return set(part, () -> now.rootWith(cut(now.value(), from, to)))
                                    || set(part, () -> cutWithSiblings(now, from, to));
                        });
            }
        });
    }

    void lowerEach() {
        forEachSite((part, position, site) -> {
            Object value = site.value();
            Predicate<Object> tryValue = simpler -> !simpler.equals(value) && set(part, () -> site.rootWith(simpler));
            BigInteger number = Numbers.valueOf(value);
            if (site.fallback()
                    .filter(fallback -> fallback.equals(value) || tryValue.test(fallback))
                    .isPresent()) {
                return;
            } else if (number != null) {
                Numbers.lower(number, lower -> set(part, () -> site.rootWith(Numbers.like(value, lower))));
            } else {
                boolean unused = simpler(value).stream().anyMatch(tryValue);
            }
        });
    }

    /** Numbers that are equal tend to have to stay so, and amounts to keep their proportions. */
    void lowerTogether() {
        for (long divisor : new long[] {1_000_000_000, 1000, 10, 2}) {
            BigInteger by = BigInteger.valueOf(divisor);
            while (replaceQuantities(
                    number -> number.abs().compareTo(by.multiply(BigInteger.TEN)) >= 0 ? number.divide(by) : number)) {}
        }
        Map<BigInteger, Integer> uses = new TreeMap<>();
        Trees.visit(
                attempts.best()
                        .withOperations(Edits.keep(
                                attempts.operations(),
                                i -> !isTiming(attempts.operations().get(i)))),
                node -> {
                    if (Numbers.isQuantity(node)) {
                        uses.merge(requireNonNull(Numbers.valueOf(node)), 1, Integer::sum);
                    }
                });
        uses.forEach((shared, count) -> {
            BigInteger[] now = {shared};
            if (count > 1) {
                Numbers.lower(shared, lower -> {
                    boolean lowered = replaceQuantities(number -> number.equals(now[0]) ? lower : number);
                    now[0] = lowered ? lower : now[0];
                    return lowered;
                });
            }
        });
    }

    private boolean replaceQuantities(UnaryOperator<BigInteger> change) {
        return attempts.with(() -> Trees.replace(attempts.best(), node -> {
            if (isTiming(node) || node instanceof TestCase.Ending) {
                // A copy, so that the walk does not go inside.
                return Trees.rebuild(node, Trees.children(node));
            }
            return Numbers.isQuantity(node)
                    ? Numbers.like(node, change.apply(requireNonNull(Numbers.valueOf(node))))
                    : node;
        }));
    }

    private static boolean isTiming(Object node) {
        return node instanceof ClockOperation || node instanceof ChainOperation;
    }

    private static List<?> simpler(Object value) {
        if (value instanceof Enum<?> constant) {
            return List.of(constant.getDeclaringClass().getEnumConstants()).subList(0, constant.ordinal());
        } else if (value instanceof String text) {
            return text.length() <= LONGEST_NAME
                    ? List.of()
                    : List.of(text.substring(0, text.length() / 2), text.substring(text.length() / 2));
        }
        return value instanceof BigFraction ? SIMPLE_RATIOS : value instanceof Boolean ? List.of(false) : List.of();
    }

    private static Object cut(Object collection, int from, int to) {
        List<@Nullable Object> children = Trees.children(collection);
        Collections.fill(children.subList(from, to), null);
        return Trees.rebuild(collection, children);
    }

    private static Object cutWithSiblings(Site site, int from, int to) {
        Site parent = requireNonNull(site.parent());
        int length = Trees.children(site.value()).size();
        List<@Nullable Object> siblings = Trees.children(parent.value());
        siblings.replaceAll(each ->
                each != null && Trees.isCollection(each) && Trees.children(each).size() == length
                        ? cut(each, from, to)
                        : each);
        return parent.rootWith(Trees.rebuild(parent.value(), siblings));
    }

    private void forEachSite(SitePass pass) {
        for (int part = CONFIG; part < attempts.operations().size(); part++) {
            List<Site> sites = Site.in(root(part));
            for (int position = 1;
                    position < sites.size() && part < attempts.operations().size();
                    position++) {
                pass.run(part, position, sites.get(position));
                if (part < attempts.operations().size()
                        && root(part) != sites.get(0).value()) {
                    sites = Site.in(root(part));
                }
            }
        }
    }

    /** A change that makes the trace fail sooner can take the part away; it then counts as having nothing in it. */
    private Site siteAt(int part, int position) {
        return part < attempts.operations().size()
                ? Site.in(root(part)).get(position)
                : Site.in(List.of()).get(0);
    }

    private Object root(int part) {
        return part == CONFIG ? attempts.best().config() : attempts.operations().get(part);
    }

    private boolean set(int part, Supplier<Object> root) {
        return part < attempts.operations().size()
                && attempts.with(() -> part == CONFIG
                        ? attempts.best()
                                .withConfig(attempts.rerun.model().configType().cast(root.get()))
                        : attempts.best()
                                .withOperations(Edits.set(attempts.operations(), part, (Operation) root.get())));
    }
}
