package dev.chainstep.model.internal.schema;

import dev.chainstep.model.Amount;
import dev.chainstep.model.Range;
import dev.chainstep.model.Simplest;
import dev.chainstep.model.internal.Records;
import java.util.Optional;

/** What the annotations of a component say. The least and the greatest {@code long} stand for no bound. */
record Hints(boolean amount, long simplest, long min, long max, int minSize, int maxSize) {
    static final Hints NONE = new Hints(false, 0, Long.MIN_VALUE, Long.MAX_VALUE, 0, Integer.MAX_VALUE);

    Hints and(Records.Component component) {
        Optional<Range> range = component.annotation(Range.class);
        return new Hints(
                amount || component.annotation(Amount.class).isPresent(),
                component.annotation(Simplest.class).map(Simplest::value).orElse(simplest),
                /* min= */ Math.max(min, range.map(Range::min).orElse(min)),
                /* max= */ Math.min(max, range.map(Range::max).orElse(max)),
                /* minSize= */ Math.max(minSize, range.map(Range::minSize).orElse(minSize)),
                /* maxSize= */ Math.min(maxSize, range.map(Range::maxSize).orElse(maxSize)));
    }

    Hints forItems() {
        return new Hints(amount, simplest, min, max, NONE.minSize, NONE.maxSize);
    }
}
