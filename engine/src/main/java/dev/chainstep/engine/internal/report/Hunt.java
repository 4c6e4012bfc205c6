package dev.chainstep.engine.internal.report;

import dev.chainstep.properties.report.Printable;
import dev.chainstep.simulator.BuiltinNode;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A seeded fault, and what the hunt for it found; no result if there was no hunt. */
public record Hunt(
        String system,
        BuiltinNode.SeededFault fault,
        @Nullable SystemReport result,
        double cpuSeconds) {
    public Optional<FailureReport> finding() {
        return Optional.ofNullable(result)
                .flatMap(hunted -> hunted.failures().stream().findFirst());
    }

    public String line() {
        return "%-9s %-32s %s\n"
                .formatted(
                        system, fault.name(), result == null ? fault.description() : Printable.line(outcome(result)));
    }

    private String outcome(SystemReport hunted) {
        return finding()
                .map(found -> String.format(
                        Locale.ROOT,
                        "%-6s after %,9d steps, shrunk to %3d, %5.2f CPU s  %s",
                        found.property(),
                        found.foundAfterSteps(),
                        found.length(),
                        cpuSeconds,
                        Objects.toString(found.file(), "")))
                .orElse(
                        hunted.noVerdict().isEmpty()
                                ? "NOT FOUND in "
                                        + Printable.count(hunted.reached().steps(), "step")
                                : "NO VERDICT: "
                                        + String.join("; ", hunted.noVerdict()).replaceAll("\\s*\n\\s*", " "));
    }
}
