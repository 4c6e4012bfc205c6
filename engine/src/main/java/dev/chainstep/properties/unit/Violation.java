package dev.chainstep.properties.unit;

import com.google.common.collect.ImmutableList;
import dev.chainstep.engine.internal.run.Thrown;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.sut.SutFailure;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A broken property, on one fixture.
 *
 * @param kind what shrinking keeps, with the property
 * @param where the counts, or the crashes and restarts
 * @param expectedSide what the differences' expected values come from
 */
record Violation(
        UnitProperty property,
        String kind,
        History history,
        String where,
        String expectedSide,
        String foundSide,
        List<Difference> differences,
        Failure.@Nullable SutError error) {

    static Violation of(UnitProperty property, String kind, History history, String what) {
        return new Violation(property, kind, history, history + ": " + what, "", "", List.of(), null);
    }

    static Violation thrown(UnitProperty property, History history, String phase, Throwable thrown) {
        String what = thrown instanceof SutFailure ? " failed: " + thrown.getMessage() : " threw " + thrown;
        return erring(property, history, phase + what, Thrown.bySut(thrown));
    }

    static Violation erring(UnitProperty property, History history, String what, Failure.SutError error) {
        return new Violation(
                property, error.kind() + error.place(), history, history + ": " + what, "", "", List.of(), error);
    }

    static Violation differing(
            UnitProperty property,
            History history,
            String where,
            String expectedSide,
            String foundSide,
            List<Difference> differences) {
        return new Violation(property, "differs", history, where, expectedSide, foundSide, differences, null);
    }

    boolean isLike(Violation other) {
        return property == other.property && kind.equals(other.kind);
    }

    /** A unit that hangs in this JVM keeps its thread, so it is not run again. */
    Failure failure() {
        boolean hung = error != null && error.kind().equals("hung") && error.cause() instanceof TimeoutException;
        Breach breach = new Breach(property.name(), property.statement(), where);
        return new Failure(
                0,
                ImmutableList.of(breach),
                ImmutableList.of(),
                expectedSide,
                hung ? Failure.ShownBy.NOTHING : Failure.ShownBy.STEPS,
                error);
    }
}
