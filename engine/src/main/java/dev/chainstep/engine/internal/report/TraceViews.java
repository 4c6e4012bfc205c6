package dev.chainstep.engine.internal.report;

import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Finding.Evidence;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Makes the views of one run's failures, within a budget that keeps the page light and the stored run within what
 * {@link JsonText#parse} reads. A trace that is too large loses its first steps.
 */
public final class TraceViews {
    /** What one JSON value counts for, besides its characters. */
    private static final int VALUE = 14;

    private long left = 11_000_000;

    public @Nullable TraceView of(Narrator narrator, Finding finding) {
        Evidence evidence = finding.evidence();
        if (evidence == null) {
            return null;
        }
        TraceView view = new TraceViewBuilder(narrator, finding, evidence).build(left * 3 / 4);
        long weight = weight(view);
        if (weight > left) {
            return null;
        }
        left -= weight;
        return view;
    }

    static long weight(Record part) {
        return weightOf(RecordForm.valueOf(part));
    }

    private static long weightOf(Value value) {
        return VALUE
                + (value instanceof Fields
                        ? weightOf(value.asObject().values())
                        : value instanceof Value.Items
                                ? weightOf(value.asList())
                                : value.toString().length());
    }

    private static long weightOf(Collection<Value> values) {
        return values.stream().mapToLong(TraceViews::weightOf).sum();
    }
}
