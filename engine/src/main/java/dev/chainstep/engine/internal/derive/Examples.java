package dev.chainstep.engine.internal.derive;

import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Guesses;
import dev.chainstep.engine.internal.explore.Sizes;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out what a record's constructor takes, from when it throws. */
final class Examples {
    private static final int TRIES = 3000;
    private static final int USUAL_SIZE = 100;

    private Examples() {}

    /**
     * Arguments that the constructor takes; null if none are found. It keeps each change after which the constructor
     * does not throw on an earlier line, so that many narrow ranges cost their sum and not their product.
     */
    static @Nullable List<Object> find(Schema.Product product, List<Generator> fields) {
        Draw draw = Draw.seeded(0);
        Choices usual = new Guesses(draw);
        Choices guesses = domain -> draw.oneIn(2)
                ? usual.draw(domain)
                : domain.isWord()
                        ? Sizes.resized(usual.draw(domain), draw.below(USUAL_SIZE))
                        : usual.draw(domain.usuallyWithin(domain.least(), domain.most()));
        List<Object> best = List.of();
        int furthest = -1;
        for (int tried = 0; tried < TRIES; tried++) {
            List<Object> values = new ArrayList<>();
            try {
                for (Generator field : fields) {
                    boolean kept = !best.isEmpty() && draw.below(fields.size() + 1) > 1;
                    values.add(kept ? best.get(values.size()) : field.make(guesses));
                }
                product.make(values);
                return values;
            } catch (RuntimeException refused) {
                int line = Stream.of(refused.getStackTrace())
                        .filter(frame ->
                                frame.getClassName().equals(product.type().getName())
                                        && frame.getMethodName().equals("<init>"))
                        .mapToInt(StackTraceElement::getLineNumber)
                        .findFirst()
                        .orElse(0);
                if (values.size() == fields.size() && line >= furthest) {
                    furthest = line;
                    best = values;
                }
            }
        }
        return null;
    }

    /**
     * The bounds of each field that has a {@link Scale}, by its position. One field may bound another, so each is tried
     * again with the others at their least, and at their greatest.
     */
    static Map<Integer, Bounds> bounds(Schema.Product product, List<Object> example) {
        Map<Integer, Bounds> found = new HashMap<>();
        List<Object> values = new ArrayList<>(example);
        for (Function<Bounds, BigInteger> corner : List.<Function<Bounds, BigInteger>>of(Bounds::least, Bounds::most)) {
            // In a chain such as start, cliff and end, each round frees one more.
            List<Object> before = List.of();
            for (int round = 0; round < values.size() && !before.equals(values); round++) {
                before = new ArrayList<>(values);
                for (int i = 0; i < values.size(); i++) {
                    Bounds bounds = pushed(product, values, i, corner);
                    if (bounds != null) {
                        found.merge(i, bounds, Bounds::span);
                    }
                }
            }
        }
        return found;
    }

    /** Finds the bounds of one of the values, and puts it at one of them. */
    private static @Nullable Bounds pushed(
            Schema.Product product, List<Object> values, int index, Function<Bounds, BigInteger> corner) {
        Scale scale = Scale.of(product.fields().get(index).schema(), values.get(index));
        if (scale == null) {
            return null;
        }
        Predicate<BigInteger> taken = number ->
                isTaken(() -> product.make(with(values, index, scale.valueAt().apply(number))));
        Bounds bounds = scale.declared().narrowed(taken, scale.known());
        if (taken.test(corner.apply(bounds))) {
            values.set(index, scale.valueAt().apply(corner.apply(bounds)));
        }
        return bounds;
    }

    static boolean isTaken(Supplier<Object> construction) {
        try {
            Object unused = construction.get();
            return true;
        } catch (RuntimeException refused) {
            return false;
        }
    }

    private static List<Object> with(List<Object> values, int index, Object value) {
        List<Object> changed = new ArrayList<>(values);
        changed.set(index, value);
        return changed;
    }
}
