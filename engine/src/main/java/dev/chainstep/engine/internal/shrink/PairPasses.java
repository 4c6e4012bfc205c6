package dev.chainstep.engine.internal.shrink;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.chainstep.model.internal.schema.Schema.Many;
import dev.chainstep.model.internal.schema.Schema.Whole;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Passes that change two numbers or two collections at once, in one step, in two, or in a step and the config. */
final class PairPasses<C extends Record> {
    /** Each site is paired with this many later ones of its field, and as many others. */
    private static final int PARTNERS = 3;

    private static final int CLOSE_BITS = 3;

    private interface Move {
        boolean make(Site first, Site second);
    }

    private final Attempts<C, ?> attempts;
    private Outline<C> outline;

    PairPasses(Attempts<C, ?> attempts) {
        this.attempts = attempts;
        outline = attempts.outline();
    }

    /** Makes one deposit of two, or one list of two. */
    void merge() {
        forPairs(this::isMergeable, 1, 0, this::merge);
    }

    /** Like {@link #merge}, further apart, and where one amount takes back part of the other. */
    void mergeFurther() {
        forPairs(
                this::isMergeable,
                PARTNERS,
                PARTNERS,
                (first, second) -> merge(first, second)
                        || (first.isQuantity()
                                && first.declared != second.declared
                                && dropFor(
                                        second,
                                        first,
                                        () -> first.holding(first.number().subtract(second.number())))));
    }

    /** Of two numbers that are close, it is likely the gap that matters. */
    void lowerCloseOnes() {
        forPairs(
                Site::isQuantity,
                1,
                1,
                (first, second) -> first.number()
                                        .subtract(second.number())
                                        .abs()
                                        .shiftLeft(CLOSE_BITS)
                                        .compareTo(first.number().abs())
                                < 0
                        && shift(first, second, -1));
    }

    /** Lowers two numbers by the same amount, or moves an amount or items from one site to a later one. */
    void shift() {
        forPairs(
                site -> site.isQuantity() || isMergeable(site),
                PARTNERS,
                PARTNERS,
                (first, second) -> first.isQuantity()
                        ? shift(first, second, -1) || shift(first, second, 1) || scale(first, second)
                        : first.declared == second.declared && moveItems(first, second));
    }

    private boolean isMergeable(Site site) {
        return site.isQuantity()
                ? !outline.isInTick(site)
                : site.declared instanceof Many many
                        && many.kind() != Many.Kind.OPTION
                        && !site.children().isEmpty();
    }

    private boolean merge(Site first, Site second) {
        if (!first.isQuantity()) {
            return first.declared == second.declared
                    && (dropFor(first, second, () -> joined(first, second))
                            || dropFor(second, first, () -> joined(first, second)));
        }
        return Stream.of(first.number().add(second.number()), Numbers.wrappedSum(first.number(), second.number()))
                .filter(sum -> first.declared == second.declared || first.step != second.step)
                .anyMatch(sum -> dropFor(first, second, () -> second.holding(sum))
                        || dropFor(second, first, () -> first.holding(sum)));
    }

    private boolean dropFor(Site gone, Site kept, Supplier<Object> value) {
        return !kept.isWithin(gone.holder())
                && !(gone.holder().parent == null && gone.step == Site.CONFIG)
                && attempts.withSimpler(() -> outline.with(Map.of(gone, Site.DROP, kept, value.get())));
    }

    private boolean moveItems(Site first, Site second) {
        return attempts.withSimpler(() -> outline.with(
                Map.of(first, Shapes.rebuild(first.shape, first.value, List.of()), second, joined(first, second))));
    }

    private static Object joined(Site first, Site second) {
        return Shapes.rebuild(
                first.shape,
                first.value,
                Stream.of(first, second)
                        .flatMap(site -> site.shape.parts(site.value).stream())
                        .toList());
    }

    /** The second number goes the way of the first, or the other way. */
    private boolean shift(Site first, Site second, int way) {
        BigInteger distance = first.number().subtract(((Whole) first.shape).simplest());
        BigInteger sign = BigInteger.valueOf(distance.signum());
        Predicate<BigInteger> leaving = left -> {
            BigInteger by = distance.subtract(left.multiply(sign));
            return attempts.withSimpler(() -> outline.with(Map.of(
                    first, first.holding(first.number().subtract(by)),
                    second, second.holding(second.number().add(by.multiply(BigInteger.valueOf(way)))))));
        };
        return descend(distance.abs(), leaving);
    }

    /** Keeps the ratio of the two exactly. */
    private boolean scale(Site first, Site second) {
        BigInteger common = first.number().gcd(second.number());
        Predicate<BigInteger> times = factor -> attempts.withSimpler(() -> outline.with(Map.of(
                first, first.holding(first.number().divide(common).multiply(factor)),
                second, second.holding(second.number().divide(common).multiply(factor)))));
        return common.compareTo(ONE) > 0 && descend(common, times);
    }

    /** A step of one shows whether more is worth trying. */
    private static boolean descend(BigInteger from, Predicate<BigInteger> stillFails) {
        boolean worthIt = stillFails.test(from.subtract(ONE));
        if (worthIt) {
            Numbers.bisect(ZERO, from.subtract(ONE), stillFails);
        }
        return worthIt;
    }

    private void forPairs(Predicate<Site> wanted, int ofItsField, int others, Move move) {
        outline = attempts.outline();
        List<Site> sites = outline.sites().stream().filter(wanted).toList();
        for (int i = 0; i < sites.size(); i++) {
            Site first = sites.get(i);
            List<Site> later = sites.subList(i + 1, sites.size());
            Predicate<Site> fits = site -> site.isQuantity() == first.isQuantity() && !site.isWithin(first);
            if (Stream.concat(
                            later.stream()
                                    .filter(fits)
                                    .filter(site -> site.declared == first.declared)
                                    .limit(ofItsField),
                            later.stream()
                                    .filter(fits)
                                    .filter(site -> site.declared != first.declared)
                                    .limit(others))
                    .anyMatch(second -> move.make(first, second))) {
                outline = attempts.outline();
                int before = sites.size();
                sites = outline.sites().stream().filter(wanted).toList();
                i -= sites.size() < before ? 1 : 0;
            }
        }
    }
}
