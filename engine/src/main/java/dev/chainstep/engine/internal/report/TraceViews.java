package dev.chainstep.engine.internal.report;

import com.google.common.base.Strings;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.report.Evidence;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.sut.internal.json.JsonText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the views of one run's failures, within a budget that keeps the page light and the stored run within what
 * {@link JsonText#parse} reads. A trace that is too large loses its first steps.
 */
public final class TraceViews {
    /** What one JSON value counts for, besides its characters. */
    private static final int VALUE = 14;

    private long left = 11_000_000;

    static TraceViews none() {
        TraceViews spent = new TraceViews();
        spent.left = 0;
        return spent;
    }

    @Nullable
    TraceView of(Narrator narrator, Finding finding) {
        Evidence evidence = finding.evidence();
        if (evidence == null || left == 0) {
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

    static long weight(TraceView.Row row) {
        return VALUE * (10L + row.about().size())
                + row.arguments().length()
                + weightOfChanges(row.changes())
                + weightOfTexts(row.notes().stream());
    }

    private static long weight(TraceView view) {
        return weightOfTexts(Stream.concat(view.keys().stream(), Stream.of(view.config(), view.logTail())))
                + VALUE
                        * (view.lanes().size()
                                + 6L * view.marks().size()
                                + 2L * view.differences().size())
                + weightOfChanges(view.start())
                + view.steps().stream().mapToLong(TraceViews::weight).sum()
                + weightOfTexts(view.marks().stream().map(TraceView.Mark::text))
                + weightOfTexts(view.differences().stream()
                        .flatMap(each -> Stream.of(each.subject(), each.expected(), each.actual())));
    }

    private static long weightOfChanges(List<TraceView.Change> changes) {
        return 2L * VALUE * changes.size() + weightOfTexts(changes.stream().map(TraceView.Change::value));
    }

    private static long weightOfTexts(Stream<@Nullable String> texts) {
        return texts.mapToLong(text -> VALUE + Strings.nullToEmpty(text).length())
                .sum();
    }
}
