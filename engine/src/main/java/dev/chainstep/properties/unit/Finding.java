package dev.chainstep.properties.unit;

import dev.chainstep.properties.unit.UnitFailure.Difference;
import dev.chainstep.sut.SutFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A broken property, on one fixture.
 *
 * @param kind what shrinking keeps, with the property
 * @param where the counts, or the crashes and restarts
 * @param expectedSide what the differences' expected values come from
 */
record Finding(
        UnitProperty property,
        String kind,
        History history,
        String where,
        String expectedSide,
        String foundSide,
        List<Difference> differences,
        @Nullable Throwable cause) {

    static Finding of(UnitProperty property, String kind, History history, String what) {
        return new Finding(property, kind, history, history + ": " + what, "", "", List.of(), null);
    }

    static Finding thrown(UnitProperty property, History history, String phase, Throwable thrown) {
        StackTraceElement[] stack = thrown.getStackTrace();
        String kind = thrown instanceof SutFailure failure
                ? failure.kind().name()
                : thrown.getClass().getName() + (stack.length == 0 ? "" : stack[0]);
        boolean remote = thrown instanceof SutFailure;
        String what = remote ? " failed: " + thrown.getMessage() : " threw " + thrown;
        return new Finding(
                property, kind, history, history + ": " + phase + what, "", "", List.of(), remote ? null : thrown);
    }

    static Finding differing(
            UnitProperty property,
            History history,
            String where,
            String expectedSide,
            String foundSide,
            List<Difference> differences) {
        return new Finding(property, "differs", history, where, expectedSide, foundSide, differences, null);
    }

    boolean isLike(Finding other) {
        return property == other.property && kind.equals(other.kind);
    }
}
