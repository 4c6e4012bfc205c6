package dev.chainstep.properties.report;

import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Check.Breach;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in a trace.
 *
 * @param step counted from 1; 0 is the state before the first
 * @param broken every property that the step broke; the first names the failure
 * @param reference what the differences' expected side is, such as {@code model}
 * @param error how the SUT threw, died or hung, if it did
 * @param action the name of the step's operation, if that step itself showed the failure
 */
public record Failure(
        int step,
        ImmutableList<Breach> broken,
        ImmutableList<Difference> differences,
        String reference,
        ShownBy shownBy,
        @Nullable SutError error,
        String action) {
    public Failure(
            int step,
            ImmutableList<Breach> broken,
            ImmutableList<Difference> differences,
            String reference,
            ShownBy shownBy,
            @Nullable SutError error) {
        this(step, broken, differences, reference, shownBy, error, "");
    }

    /** The property of a SUT that throws, dies or hangs. */
    public static final String SUT_ERROR = "sut-error";

    /** What a rerun must do for the failure to show. */
    public enum ShownBy {
        STEPS,
        WHOLE_OBSERVATION,
        SECOND_RUN,
        SCENARIO,
        /** An assertion inside an Action, or a hang in this JVM: there is no rerun. */
        NOTHING
    }

    /**
     * @param kind the exception's class, or how a process failed
     * @param place where it was thrown, which tells two bugs of one kind apart; empty if that is not known
     */
    public record SutError(
            String kind,
            String place,
            String text,
            @Nullable Throwable cause) {}

    /**
     * What shrinking keeps, so that it does not slide to another bug.
     *
     * @param kind of the first difference, or of the error
     * @param place the action that showed the difference, or where the error was thrown
     */
    public record Signature(String property, String kind, String place) {}

    public static Failure of(int step, Breach breach, ShownBy shownBy) {
        return new Failure(step, ImmutableList.of(breach), ImmutableList.of(), "", shownBy, null);
    }

    public static Failure of(int step, SutError error, ShownBy shownBy) {
        Breach breach =
                new Breach(SUT_ERROR, "The SUT answers every step: it does not throw, die or hang.", error.text());
        return new Failure(step, ImmutableList.of(breach), ImmutableList.of(), "", shownBy, error);
    }

    public String property() {
        return broken.get(0).property();
    }

    public Signature signature() {
        if (error != null) {
            return new Signature(property(), error.kind(), error.place());
        }
        return differences.isEmpty()
                ? new Signature(property(), "", "")
                : new Signature(property(), differences.get(0).kind(), action);
    }

    /** An exception that the JVM throws often loses its stack trace, so one with no place fits any. */
    public boolean has(Signature wanted) {
        Signature own = signature();
        return own.property.equals(wanted.property)
                && (own.place.equals(wanted.place)
                        || (error != null && (own.place.isEmpty() || wanted.place.isEmpty())))
                && (own.kind.equals(wanted.kind)
                        || differences.stream()
                                .anyMatch(difference -> difference.kind().equals(wanted.kind)));
    }

    public Failure at(int number, ShownBy how) {
        return new Failure(number, broken, differences, reference, how, error, action);
    }

    public Failure alsoBreaking(Breach breach) {
        return new Failure(
                step,
                ImmutableList.<Breach>builder().addAll(broken).add(breach).build(),
                differences,
                reference,
                shownBy,
                error,
                action);
    }
    /** All that is known of it, in one line. */
    public String message() {
        Stream<String> details = differences.stream()
                .limit(3)
                .map(each -> each.subject() + ": " + reference + " " + Printable.value(each.expected()) + ", SUT "
                        + Printable.value(each.actual()) + ".");
        return Stream.concat(details, Stream.of(broken.get(0).message()))
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" "));
    }

    /**
     * One thing on which the SUT and what was expected of it disagree. Null is absence.
     *
     * @param subject a key, {@code outcome} or {@code result}
     * @param kind what stays the same while a failure shrinks: the key's pattern, or the action and the two outcomes
     */
    public record Difference(
            String subject,
            String kind,
            @Nullable Value expected,
            @Nullable Value actual) {
        /** Whether it is in the observation, rather than in a step's outcome or result. */
        public boolean isOfKey() {
            return !(subject.equals("outcome") || subject.equals("result")) || kind.equals(subject);
        }
    }
}
