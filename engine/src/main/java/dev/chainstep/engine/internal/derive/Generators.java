package dev.chainstep.engine.internal.derive;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import com.google.common.base.Suppliers;
import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Domain.Kind;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.sut.internal.json.RecordForm;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds the generator of a schema. */
final class Generators {
    /** A type may hold itself. */
    private static final int DEEPEST = 6;

    private static final int LONGEST_LIST = 64;
    private static final int LONGEST_ASKED_FOR = 260;
    private static final int INNER_TRIES = 6;
    private static final String ITEM = "[]";

    // Where no bound was chosen, numbers are guessed so small that sums of them do not overflow. Those of a
    // config, which are often periods and counts, get half the bits.
    private static final int USUAL_INT_BITS = 16;
    private static final int USUAL_LONG_BITS = 56;

    /** Where a value stands: the path to it from the operation, the name of its field, and how deep that is. */
    private record Place(String path, String name, int depth) {
        Place field(String field) {
            return new Place(path + '.' + field, field, depth + 1);
        }

        Place part(String mark) {
            return new Place(path + mark, name, depth);
        }
    }

    private final List<Schema.Product> carried;
    private final boolean forConfig;

    /** {@code carried} are the operations that may stand inside another. */
    Generators(List<Schema.Product> carried, boolean forConfig) {
        this.carried = carried;
        this.forConfig = forConfig;
    }

    Generator of(Schema.Product product) {
        return of(product, new Place(product.name(), product.name(), 0));
    }

    private Generator of(Schema schema, Place place) {
        if (schema instanceof Schema.Whole whole) {
            Bounds bounds = Bounds.declared(whole).narrowed(number -> Examples.isTaken(() -> whole.make(number)), null);
            return whole(whole, place, bounds, false);
        } else if (schema instanceof Schema.Plain plain) {
            return Leaves.plain(place.path(), plain);
        } else if (schema instanceof Schema.Text text) {
            return Leaves.text(place.path(), place.name(), text);
        } else if (schema instanceof Schema.Binary binary) {
            return Leaves.binary(place.path(), place.name(), binary);
        } else if (schema instanceof Schema.Choice choice) {
            return Leaves.oneOf(place.path(), choice.constants().values().asList());
        } else if (schema instanceof Schema.Mapped mapped) {
            Generator inner = of(mapped.inner(), place);
            return choices -> mapped.make(inner.make(choices));
        } else if (schema instanceof Schema.Many many) {
            return many(many, place, of(many.item(), place.part(ITEM)));
        } else if (schema instanceof Schema.Product product) {
            Supplier<Generator> lazy = Suppliers.memoize(() -> product(product, place));
            // Else each record inside would multiply the chance that the whole is refused.
            int tries = place.depth() == 1 || place.depth() == 2 ? INNER_TRIES : 1;
            return choices -> retrying(lazy.get(), choices, tries);
        }
        List<Schema.Product> cases = schema instanceof Schema.Variants variants ? variants.cases() : carried;
        Generator which = Leaves.oneOf(
                place.path(),
                cases.stream()
                        .map(each -> of(each, place.part(':' + each.name())))
                        .toList());
        return choices -> ((Generator) which.make(choices)).make(choices);
    }

    private Generator whole(Schema.Whole whole, Place place, Bounds taken, boolean isTime) {
        Bounds bounds = isTime ? new Bounds(taken.least().max(ONE), taken.most()) : taken;
        Kind kind = isTime ? Kind.TIME : whole.isEntity() ? Kind.ID : Kind.AMOUNT;
        int width = bounds.most().bitLength();
        int bits = width < Integer.SIZE ? USUAL_INT_BITS : width < Long.SIZE ? USUAL_LONG_BITS : 2 * USUAL_LONG_BITS;
        BigInteger least = Bounds.isChosen(bounds.least()) ? bounds.least() : ZERO.min(bounds.most());
        BigInteger most = Bounds.isChosen(bounds.most())
                ? bounds.most()
                : least.add(ONE.shiftLeft(forConfig ? bits / 2 : bits)).min(bounds.most());
        String pool = whole.isEntity() ? whole.type().getName() : place.name();
        Domain domain = Domain.of(place.path(), pool, kind, bounds.least(), bounds.most())
                .usuallyWithin(least, most);
        return choices -> whole.make(choices.draw(domain));
    }

    private static Generator many(Schema.Many many, Place place, Generator item) {
        int most = place.depth() >= DEEPEST
                ? many.minSize()
                : Math.min(many.maxSize(), many.minSize() + LONGEST_ASKED_FOR);
        Domain length = many.kind() == Schema.Many.Kind.OPTION
                ? Domain.options(place.path() + '#', most + 1)
                : Domain.of(
                                place.path() + '#',
                                place.name() + '#',
                                Kind.LENGTH,
                                BigInteger.valueOf(many.minSize()),
                                BigInteger.valueOf(most))
                        .usuallyWithin(
                                BigInteger.valueOf(many.minSize()),
                                BigInteger.valueOf(Math.min(most, many.minSize() + LONGEST_LIST)));
        // Many interfaces want their ids in order, and each once.
        Domain order = Domain.options(place.path() + '<', 4);
        return choices -> {
            List<Object> items = new ArrayList<>();
            for (int left = choices.draw(length).intValue(); left > 0; left--) {
                items.add(item.make(choices));
            }
            return many.make(
                    items.size() > 1
                                    && many.item() instanceof Schema.Whole id
                                    && id.isEntity()
                                    && choices.draw(order).signum() > 0
                            ? items.stream()
                                    .distinct()
                                    .sorted(Comparator.comparing(id::numberOf))
                                    .toList()
                            : items);
        };
    }

    private Generator product(Schema.Product product, Place place) {
        List<Generator> fields = new ArrayList<>();
        for (Schema.Field field : product.fields()) {
            fields.add(
                    place.depth() > 2 * DEEPEST ? Generators::tooDeep : of(field.schema(), place.field(field.name())));
        }
        List<Object> example = place.depth() > DEEPEST ? null : Examples.find(product, fields);
        Map<Integer, Bounds> bounds = example == null ? Map.of() : Examples.bounds(product, example);
        for (int i = 0; i < fields.size(); i++) {
            Schema.Field field = product.fields().get(i);
            Place inside = place.field(field.name());
            Bounds learnt = bounds.get(i);
            if (example != null && learnt != null && field.schema() instanceof Schema.Whole whole) {
                fields.set(i, whole(whole, inside, learnt, isElapsedTime(product, example, i)));
            } else if (learnt != null
                    && field.schema() instanceof Schema.Many option
                    && option.item() instanceof Schema.Whole whole) {
                fields.set(i, many(option, inside, whole(whole, inside.part(ITEM), learnt, false)));
            } else if (learnt != null && field.schema() == Schema.Plain.RATIO) {
                fields.set(i, Leaves.ratio(inside.path(), learnt));
            } else if (learnt != null) {
                fields.set(i, of(Scale.sized(field.schema(), learnt), inside));
            }
            Optional<Object> usual = field.fallback() == null
                    ? Optional.empty()
                    : RecordForm.of(product).defaultOf(i);
            if (usual.isPresent()) {
                fields.set(i, usually(usual.get(), fields.get(i), inside));
            }
        }
        return choices -> {
            List<Object> values = new ArrayList<>(fields.size());
            for (Generator field : fields) {
                values.add(field.make(choices));
            }
            return product.make(values);
        };
    }

    private static Object retrying(Generator generator, Choices choices, int tries) {
        try {
            return generator.make(choices);
        } catch (IllegalArgumentException refused) {
            if (tries == 1) {
                throw refused;
            }
            return retrying(generator, choices, tries - 1);
        }
    }

    private static Generator usually(Object usual, Generator other, Place place) {
        Domain whether = Domain.options(place.path() + '?', 4);
        return choices -> choices.draw(whether).signum() > 0 ? usual : other.make(choices);
    }

    private static boolean isElapsedTime(Schema.Product product, List<Object> example, int field) {
        return product.make(example) instanceof ClockOperation tick
                && Stream.of(1, 2, 1000)
                        .filter(length -> Examples.isTaken(() -> tick.withElapsed(length)))
                        .anyMatch(length -> !product.parts(tick.withElapsed(length))
                                .get(field)
                                .equals(example.get(field)));
    }

    private static Object tooDeep(Choices choices) {
        throw new IllegalArgumentException("it is nested too deeply");
    }
}
