package dev.chainstep.engine.internal.shrink;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schema.Product;
import dev.chainstep.model.internal.schema.Schema.Variants;
import dev.chainstep.model.internal.schema.Schema.Whole;
import dev.chainstep.model.internal.schema.Schemas;
import io.vavr.control.Try;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@link Moves} for sealed and recursive types. */
final class TreeMoves {
    private static final int MOST_BRANCHES_TO_REGRAFT = 16;

    private TreeMoves() {}

    /** Replaces a tree by one of its nearest subtrees, or by any. */
    static boolean promote(Focus focus, boolean any) {
        Site site = focus.site();
        return !(site.shape instanceof Whole)
                && subtrees(site, site.declared, any).anyMatch(subtree -> focus.offer(() -> subtree.value));
    }

    private static Stream<Site> subtrees(Site site, Schema kind, boolean any) {
        return site.declared instanceof Schema.Text || site.declared instanceof Schema.Binary
                ? Stream.of()
                : site.children().stream()
                        .flatMap(child -> Shapes.isSameKind(child.declared, kind) && child.value != null
                                ? Stream.concat(Stream.of(child), any ? subtrees(child, kind, true) : Stream.of())
                                : subtrees(child, kind, any));
    }

    /** Tries each case of a sealed type at its simplest, and with the fields that it shares with the present one. */
    static boolean changeCase(Focus focus) {
        Site site = focus.site();
        return site.shape instanceof Variants variants
                && Stream.of(List.<Object>of(), focus.parts())
                        .anyMatch(parts -> variants.cases().stream()
                                .anyMatch(each -> focus.offer(() -> converted(
                                        variants.caseOf(site.value),
                                        parts,
                                        each,
                                        i -> Simplest.of(each.fields().get(i).schema())))));
    }

    /** One operation or config, with the fields that it has in common with another. */
    static Object overlaid(Object below, Object above) {
        Product schema = Schemas.of(below);
        return converted(Schemas.of(above), Schemas.of(above).parts(above), schema, schema.parts(below)::get);
    }

    /** A product that has those of another's fields that agree in name and kind. */
    private static Object converted(Product from, List<Object> parts, Product to, IntFunction<Object> otherwise) {
        List<String> names = Lists.transform(from.fields(), Schema.Field::name).subList(0, parts.size());
        return to.make(IntStream.range(0, to.fields().size())
                .mapToObj(i -> {
                    int same = names.indexOf(to.fields().get(i).name());
                    return same >= 0
                                    && Shapes.isSameKind(
                                            from.fields().get(same).schema(),
                                            to.fields().get(i).schema())
                            ? parts.get(same)
                            : otherwise.apply(i);
                })
                .toList());
    }

    /** Gives a small tree another shape, by one or two exchanges of its branches, of which the first need not fail. */
    static void regraft(Focus focus) {
        Site root = focus.site();
        if (branches(root).size() <= MOST_BRANCHES_TO_REGRAFT) {
            boolean unused = exchanges(root)
                    .flatMap(once -> Stream.concat(Stream.of(once), exchanges(once)))
                    .filter(other -> Simplicity.OF_SITES.compare(other, root) < 0)
                    .sorted(Simplicity.OF_SITES)
                    .anyMatch(other -> focus.offer(() -> other.value));
        }
    }

    private static Stream<Site> exchanges(Site root) {
        List<Site> branches = branches(root);
        return IntStream.range(0, branches.size()).boxed().flatMap(i -> {
            Site one = branches.get(i);
            return branches.stream()
                    .skip(i)
                    .filter(other -> !other.isWithin(one) && Shapes.isSameKind(one.declared, other.declared))
                    .flatMap(other -> Try.of(() -> root.edited(
                                    site -> site == one ? other.value : site == other ? one.value : site.value))
                            .toJavaStream())
                    .map(value -> new Site(root.declared, value, null, root.step));
        });
    }

    /** The sites whose types can hold themselves. */
    private static List<Site> branches(Site root) {
        return root.all().stream()
                .filter(site -> Schemas.inside(site.declared).stream()
                        .anyMatch(inner ->
                                Iterables.any(Schemas.within(inner), each -> Shapes.isSameKind(each, site.declared))))
                .limit(MOST_BRANCHES_TO_REGRAFT + 1)
                .toList();
    }
}
