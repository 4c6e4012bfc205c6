package dev.chainstep.properties.report;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.sut.NoVerdictException;
import java.util.stream.Collectors;

/** Turns a result into what a test framework understands. */
public final class Verdicts {
    private Verdicts() {}

    @CanIgnoreReturnValue
    public static SystemResult demandPass(SystemResult result) {
        if (!result.findings().isEmpty()) {
            throw new AssertionError(
                    result.findings().stream().map(Finding::text).collect(Collectors.joining("\n", "\n", "")));
        } else if (!result.passed()) {
            throw new NoVerdictException(SummaryText.of(result));
        }
        // A test framework shows a pass as a green mark alone, which hides what went unchecked.
        System.out.print(SummaryText.of(result));
        return result;
    }
}
