package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.Lists;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schema.Many;
import dev.chainstep.model.internal.schema.Schema.Whole;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.numbers.fraction.BigFraction;

/** The ways to simplify one value. Each looks at the value alone; {@link Focus#walk} takes it to those inside. */
final class Moves {
    private static final List<BigFraction> SIMPLE_RATIOS = List.of(
            BigFraction.ZERO, BigFraction.ONE, BigFraction.of(1, 2), BigFraction.of(1, 4), BigFraction.of(1, 10));
    private static final int MOST_CONSTANTS_TO_TRY = 12;
    private static final int MOST_PARTS_TO_SWAP = 8;

    private static final BigInteger LEAST_TO_STRIDE = BigInteger.valueOf(32);

    private Moves() {}

    /** Takes away items, and the nodes of a tree. */
    static void prune(Focus focus) {
        while (TreeMoves.promote(focus, false) || TreeMoves.changeCase(focus)) {}
        if (focus.site().shape instanceof Many many && focus.parts().size() > many.minSize()) {
            Chunks.remove(
                    () -> focus.parts().size(),
                    1,
                    (from, to) ->
                            focus.offerParts(items -> items.subList(from, to).clear()));
        }
    }

    /** Takes away items that something else counts on: those of lists that go in pairs, and those before an index. */
    static void pruneLinked(Focus focus) {
        while (TreeMoves.promote(focus, true)) {}
        for (int i = 0; i < focus.site().children().size(); i++) {
            int index = i;
            if (!(focus.site().shape instanceof Many) && focus.site().children().get(i).declared instanceof Many) {
                Chunks.remove(
                        () -> focus.site().children().get(index).children().size(),
                        1,
                        (from, to) -> focus.offer(() -> cutWithSiblings(focus.site(), index, from, to))
                                || focus.offer(() -> cutAndRenumber(focus.site(), index, from, to)));
            }
        }
    }

    static void clearAll(Focus focus) {
        focus.offer(() -> withLeaves(focus.site(), Set.copyOf(leaves(focus.site()))));
    }

    /** Makes runs of numbers and symbols as simple as can be, since most have no bearing on a failure. */
    static void clear(Focus focus) {
        Chunks.remove(
                () -> leaves(focus.site()).size(),
                2,
                (from, to) -> focus.offer(() -> {
                    Set<Site> cleared = Set.copyOf(leaves(focus.site()).subList(from, to));
                    return withLeaves(focus.site(), cleared);
                }));
    }

    /** Lowers a number or a symbol, which becomes negative only where the test allows. */
    static void lower(Focus focus, Predicate<Schema> mayBeNegative) {
        Site site = focus.site();
        if (focus.fallback()
                .filter(fallback -> Objects.deepEquals(fallback, site.value) || focus.offer(() -> fallback))
                .isPresent()) {
            return;
        } else if (site.value instanceof BigFraction) {
            boolean unused = SIMPLE_RATIOS.stream().anyMatch(ratio -> focus.offer(() -> ratio));
        } else if (site.shape instanceof Whole whole) {
            Predicate<BigInteger> stillFails = number -> focus.offer(() -> site.holding(number));
            boolean constant = site.declared instanceof Schema.Choice;
            Numbers.lower(site.number(), whole.simplest(), constant ? MOST_CONSTANTS_TO_TRY : Numbers.TINY, stillFails);
            BigInteger now = focus.site().number();
            BigInteger mirrored = now.signum() < 0 ? now.negate() : BigInteger.ONE.subtract(now);
            if ((now.signum() < 0 || (mirrored.signum() < 0 && mayBeNegative.test(site.declared)))
                    && stillFails.test(mirrored)) {
                lower(focus, mayBeNegative);
            }
        }
    }

    /** Lowers a number of which only the remainder or some bits matter, which bisection cannot. */
    static void stride(Focus focus) {
        Site site = focus.site();
        if (site.isQuantity() && site.number().abs().compareTo(LEAST_TO_STRIDE) >= 0) {
            BigInteger sign = BigInteger.valueOf(site.number().signum());
            Numbers.stride(site.number().abs(), size -> focus.offer(() -> site.holding(size.multiply(sign))));
        }
    }

    /** Puts the simpler parts first, among the items of a list and among fields of one kind. */
    static void reorder(Focus focus) {
        Site site = focus.site();
        if (site.shape instanceof Many) {
            focus.offerParts(items -> Collections.copy(
                    items,
                    site.children().stream()
                            .sorted(Simplicity.OF_SITES)
                            .map(each -> each.value)
                            .toList()));
        }
        int size = site.children().size();
        for (int first = 0; first < size && size <= MOST_PARTS_TO_SWAP; first++) {
            for (int second = first + 1; second < size; second++) {
                int[] pair = {first, second};
                if (Shapes.isSameKind(
                        site.children().get(first).declared, site.children().get(second).declared)) {
                    focus.offerParts(parts -> Collections.swap(parts, pair[0], pair[1]));
                }
            }
        }
    }

    private static List<Site> leaves(Site site) {
        if (site.shape instanceof Whole whole) {
            return whole.isEntity() || site.number().equals(whole.simplest()) ? List.of() : List.of(site);
        }
        return site.children().stream().flatMap(child -> leaves(child).stream()).toList();
    }

    private static Object withLeaves(Site site, Set<Site> cleared) {
        if (cleared.contains(site)) {
            return site.holding(((Whole) site.shape).simplest());
        }
        List<Object> parts = new ArrayList<>(Lists.transform(site.children(), child -> withLeaves(child, cleared)));
        return parts.equals(site.shape.parts(site.value)) ? site.value : Shapes.rebuild(site.shape, site.value, parts);
    }

    private static Object cutWithSiblings(Site owner, int list, int from, int to) {
        int length = owner.children().get(list).children().size();
        List<Site> items = owner.children().stream()
                .filter(each -> each.declared instanceof Many && each.children().size() == length)
                .flatMap(each -> each.children().subList(from, to).stream())
                .toList();
        return owner.edited(site -> items.contains(site) ? Site.DROP : site.value);
    }

    /** Any number from the cut up to the list's length may be a position in it, or that length. */
    private static Object cutAndRenumber(Site owner, int list, int from, int to) {
        List<Site> items = owner.children().get(list).children();
        Set<Site> cut = Set.copyOf(items.subList(from, to));
        return owner.edited(site -> {
            int number = site.isQuantity() && site.number().bitLength() < Integer.SIZE
                    ? site.number().intValue()
                    : -1;
            return cut.contains(site)
                    ? Site.DROP
                    : number > from && number <= items.size()
                            ? site.holding(BigInteger.valueOf(Math.max(from, number - (to - from))))
                            : site.value;
        });
    }
}
