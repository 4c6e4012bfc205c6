package dev.chainstep.engine.internal.report;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.NoVerdictException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;

/** Turns a result into what a test framework understands. */
public final class Verdicts {
    private Verdicts() {}

    /** A failure also gets a page, in the options' folder. */
    @CanIgnoreReturnValue
    public static SystemResult demandPass(Narrator narrator, SystemResult result, RunOptions options) {
        if (!result.findings().isEmpty()) {
            throw failureOf(narrator, result, options);
        } else if (!result.passed()) {
            throw shown(new NoVerdictException(result.toString()));
        }
        // A test framework shows a pass as a green mark alone, which hides what went unchecked.
        System.out.print(result.toString());
        return result;
    }

    /** Its cause is what the SUT threw, if it did. */
    public static AssertionError failureOf(Narrator narrator, SystemResult result, RunOptions options) {
        Failure.SutError error = result.findings().get(0).failure().error();
        return shown(new AssertionError(
                result.findings().stream()
                        .map(Finding::text)
                        .collect(Collectors.joining("\n", "\n", ReportFiles.pageOf(narrator, result, options))),
                error == null ? null : error.cause()));
    }

    /** By default Gradle shows neither a failure's message nor {@code System.err}, but only the process's own stream. */
    public static <T extends Throwable> T shown(T verdict) {
        if (System.getProperty("org.gradle.test.worker") != null) {
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8)
                    .println(verdict.getMessage());
        }
        return verdict;
    }
}
