package dev.chainstep.cli;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Breach;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JSON that {@code --json} prints. */
final class Summaries {
    /** A fault, and what the hunt for it found; no result if there was no hunt. */
    record Hunt(
            String system,
            BuiltinNode.SeededFault fault,
            @Nullable SystemResult result,
            double cpuSeconds) {
        Optional<Finding> finding() {
            return Optional.ofNullable(result)
                    .flatMap(hunted -> hunted.findings().stream().findFirst());
        }
    }

    private Summaries() {}

    static String of(long seed, List<SystemResult> results, double cpuSeconds) {
        Coverage total = new Coverage();
        results.forEach(result -> total.addAll(result.coverage()));
        Map<String, Long> labels = new TreeMap<>();
        results.forEach(result -> result.catalog().labels().forEach(label -> labels.put(label, 0L)));
        labels.putAll(total.counts(Coverage.Kind.LABEL));
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("seed", Value.of(seed));
        summary.putAll(totals(total));
        summary.put("cpuSeconds", seconds(cpuSeconds));
        summary.put("coverage", labels);
        summary.put(
                "failures",
                results.stream()
                        .flatMap(result -> result.findings().stream())
                        .map(Summaries::of)
                        .toList());
        summary.put("systems", results.stream().map(Summaries::of).toList());
        return Json.write(Value.from(summary));
    }

    static String ofFaults(long seed, List<Hunt> hunts) {
        List<Map<String, Object>> faults = new ArrayList<>();
        for (Hunt hunt : hunts) {
            Map<String, Object> fault = new LinkedHashMap<>(ImmutableMap.of(
                    "system", hunt.system, "name", hunt.fault.name(), "description", hunt.fault.description()));
            if (hunt.result != null) {
                fault.put("found", hunt.finding().isPresent());
                fault.put(
                        "foundAfterSteps",
                        hunt.finding().map(Finding::foundAfterSteps).orElse(null));
                fault.put("length", hunt.finding().map(Finding::length).orElse(null));
                fault.put("cpuSeconds", seconds(hunt.cpuSeconds));
                hunt.finding().ifPresent(finding -> of(finding).forEach(fault::putIfAbsent));
            }
            faults.add(fault);
        }
        return Json.write(Value.from(ImmutableMap.of("seed", Value.of(seed), "faults", faults)));
    }

    private static Map<String, Object> of(Finding finding) {
        Map<String, Object> failure = new LinkedHashMap<>();
        failure.put("system", finding.system());
        failure.put("property", finding.property());
        failure.put("trace", finding.trace());
        failure.put("step", finding.failure().step());
        failure.put("message", finding.failure().message());
        failure.put("foundAfterSteps", finding.foundAfterSteps());
        failure.put("originalLength", finding.originalLength());
        failure.put("length", finding.length());
        failure.put("file", Objects.toString(finding.file(), null));
        failure.put("broken", Lists.transform(finding.failure().broken(), Breach::property));
        failure.put("flaky", finding.flaky());
        failure.put("again", finding.again());
        return failure;
    }

    private static Map<String, Object> of(SystemResult result) {
        Coverage coverage = result.coverage();
        Map<String, Object> system = new LinkedHashMap<>();
        system.put("system", result.system());
        system.put("passed", result.passed());
        system.put("noVerdict", result.noVerdict());
        system.putAll(totals(coverage));
        system.put(
                "exercised",
                com.google.common.collect.Maps.toMap(
                        result.catalog().properties().keySet(), result::exercised));
        system.put("undecided", coverage.counts(Coverage.Kind.UNCHECKED));
        system.put("outcomes", coverage.outcomes());
        system.put("unchecked", result.unchecked());
        return system;
    }

    private static Map<String, Object> totals(Coverage coverage) {
        return ImmutableMap.of(
                "traces",
                coverage.traces(),
                "steps",
                coverage.steps(),
                "accepted",
                coverage.accepted(),
                "secondRunSteps",
                coverage.secondRunSteps(),
                "known",
                coverage.counts(Coverage.Kind.KNOWN));
    }

    private static Value seconds(double seconds) {
        return Numeral.measured(BigDecimal.valueOf(seconds).setScale(3, RoundingMode.HALF_UP));
    }
}
