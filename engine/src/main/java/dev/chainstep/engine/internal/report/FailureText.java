package dev.chainstep.engine.internal.report;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Failure.Difference;
import dev.chainstep.properties.report.Finding.Evidence;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A failure as an engineer reads it in a terminal. */
public final class FailureText {
    private static final int MOST_DIFFERENCES = 12;
    private static final int WIDEST_COLUMN = 56;
    private static final int LONGEST_VALUE = 96;
    private static final int WIDEST_PAIR = 28;
    private static final int LONGEST_ARGUMENTS = 400;
    private static final String MARGIN = " ".repeat(10);

    private final Failure failure;
    private final Evidence evidence;
    private final Narrator narrator;
    private final StringBuilder text = new StringBuilder();

    public FailureText(Failure failure, Evidence evidence, Narrator narrator) {
        this.narrator = narrator;
        this.failure = failure;
        this.evidence = evidence;
    }

    /** Shows at most the last {@code mostSteps} of a trace of {@code length}. */
    public String render(String system, int length, String remark, int mostSteps, String logTail, String again) {
        String where = failure.step() == 0 ? "before the first step" : "at step " + failure.step() + " of " + length;
        line(system + ": " + what(failure.broken().get(0), failure.reference()) + " " + where + " (" + remark + ")");
        line(failure.broken().get(0).statement());
        text.append('\n');
        String config =
                Printable.fields(RecordForm.valueOf(evidence.branch().config()).asObject());
        if (!config.isEmpty()) {
            line("  config  " + Ascii.truncate(config, 3 * LONGEST_ARGUMENTS, "..."));
        }
        steps(mostSteps);
        differences();
        tree();
        explanations();
        if (!logTail.isBlank()) {
            text.append("\n  The end of the SUT's log:\n").append(Printable.lines("    | ", logTail));
        }
        text.append('\n').append(Printable.lines("  ", again));
        return text.toString();
    }

    /** A bare difference has no words of its own. It blames neither side, since either may be wrong. */
    static String what(Breach first, String reference) {
        String other = first.property().equals("model") ? "model" : reference;
        return first.message().isEmpty() && !other.isEmpty()
                ? "the SUT differs from the " + other
                        + (first.property().equals(other) ? "" : " (" + first.property() + ")")
                : first.property() + " broken";
    }

    private void steps(int most) {
        List<Step> history = evidence.branch().history();
        boolean timed = StepText.hasTime(evidence.branch());
        int first = Math.max(0, failure.step() - most);
        List<String[]> rows = new ArrayList<>();
        for (int i = first; i < failure.step(); i++) {
            Operation operation = evidence.operations().get(i);
            Step step = i < history.size() ? history.get(i) : evidence.branch().tip();
            rows.add(new String[] {
                timed ? narrator.timeUnit() + " " + step.timeAfter() : "",
                StepText.action(operation),
                Ascii.truncate(StepText.heading(operation, narrator), LONGEST_ARGUMENTS, "..."),
                i < history.size()
                        ? step.outcome() + (step.result() == null ? "" : " -> " + Printable.value(step.result()))
                        : "error"
            });
        }
        if (first > 0) {
            line("  ...");
        }
        for (int i = 0; i < rows.size(); i++) {
            line(Strings.padStart(Integer.toString(first + i + 1), 5, ' ') + "  " + columns(rows, i));
            List<String> inside = StepText.transactions(evidence.operations().get(first + i), narrator);
            inside.stream()
                    .limit(most)
                    .forEach(each -> line("         + " + Ascii.truncate(each, LONGEST_ARGUMENTS, "...")));
            if (inside.size() > most) {
                line("         + ...");
            }
            if (narrator.tellsEveryStep() && first + i < history.size()) {
                narrator.tell(history.get(first + i)).stream()
                        .flatMap(String::lines)
                        .limit(most)
                        .forEach(told -> line(MARGIN + Ascii.truncate(told, LONGEST_ARGUMENTS, "...")));
            }
        }
    }

    private void tree() {
        List<String> rows =
                BlockTree.of(evidence.operations().subList(0, failure.step())).lines(failure.step());
        if (!rows.isEmpty()) {
            line("");
            for (int i = 0; i < rows.size(); i++) {
                line((i == 0 ? "  blocks  " : MARGIN) + rows.get(i));
            }
            line(MARGIN + (String.join("", rows).contains("=") ? "= the tips that tie" : "* the tip"));
        }
    }

    /** Short values stand side by side. Long ones stand one above the other, with a caret where they part. */
    private void differences() {
        List<Difference> shown =
                failure.differences().stream().limit(MOST_DIFFERENCES).toList();
        int keyWidth = Math.min(
                WIDEST_COLUMN,
                shown.stream().mapToInt(each -> each.subject().length()).max().orElse(0));
        int valueWidth = shown.stream()
                .mapToInt(each -> Contrast.of(each).longest())
                .filter(width -> width <= WIDEST_PAIR)
                .max()
                .orElse(0);
        String reference = failure.reference() + ": ";
        for (Difference difference : shown) {
            Contrast sides = Contrast.of(difference).within(LONGEST_VALUE);
            String key = Strings.padEnd(MARGIN + difference.subject(), MARGIN.length() + keyWidth, ' ') + "  ";
            String expected = Contrast.plain(sides.expected());
            String actual = "SUT: " + Contrast.plain(sides.actual());
            if (sides.longest() <= WIDEST_PAIR) {
                line(key + reference + Strings.padEnd(expected, valueWidth, ' ') + "    " + actual);
            } else {
                int indent = key.length() + reference.length();
                line(key + reference + expected);
                line(" ".repeat(indent - "SUT: ".length()) + actual);
                if (sides.agreed() > 1) {
                    line(" ".repeat(indent + sides.agreed()) + "^");
                }
            }
        }
        if (failure.differences().size() > shown.size()) {
            line(MARGIN + "and " + Printable.count(failure.differences().size() - shown.size(), "more difference"));
        }
    }

    private void explanations() {
        StringBuilder notes =
                new StringBuilder(Printable.lines("  ", failure.broken().get(0).message()));
        for (Breach also : Iterables.skip(failure.broken(), 1)) {
            // The difference from the model has no words of its own, and stands above.
            if (!also.message().isEmpty()) {
                notes.append(Printable.lines("  ", "Also " + also.property() + ": " + also.message()));
            }
        }
        // A requirement may have quoted the same words.
        story().stream()
                .flatMap(String::lines)
                .map(told -> Printable.lines("  ", told))
                .filter(told -> notes.indexOf(told.strip()) < 0)
                .forEachOrdered(notes::append);
        text.append(notes.isEmpty() ? "" : "\n").append(notes);
    }

    /** The system's own words for the failing step, which may give figures that no key shows. */
    private List<String> story() {
        Step last = evidence.branch().tip();
        boolean tellable = !narrator.tellsEveryStep()
                && last.number() == failure.step()
                && last.position() > 0
                && !(last.operation() instanceof ChainOperation)
                && evidence.branch().support().observes() == null;
        return tellable ? Narration.guarded(() -> narrator.tell(last).stream().toList()) : List.of();
    }

    private static String columns(List<String[]> rows, int row) {
        StringJoiner cells = new StringJoiner("  ");
        for (int column = 0; column < rows.get(row).length; column++) {
            int at = column;
            int width = rows.stream().mapToInt(each -> each[at].length()).max().orElse(0);
            if (width > 0) {
                cells.add(Strings.padEnd(rows.get(row)[at], Math.min(width, WIDEST_COLUMN), ' '));
            }
        }
        return cells.toString().stripTrailing();
    }

    private void line(String content) {
        text.append(Printable.line(content)).append('\n');
    }
}
