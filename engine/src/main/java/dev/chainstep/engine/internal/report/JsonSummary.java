package dev.chainstep.engine.internal.report;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Value;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.sut.internal.json.JsonText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON that {@code --json} prints. */
public final class JsonSummary {
    private JsonSummary() {}

    public static String of(Report report, double cpuSeconds, @Nullable Path page) {
        List<Reached> parts = Lists.transform(report.systems(), SystemReport::reached);
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("seed", Value.of(report.runs().get(0).seed()));
        summary.put("verdict", report.verdict());
        summary.put("problems", report.problems());
        summary.putAll(totals(parts));
        summary.put("cpuSeconds", seconds(cpuSeconds));
        summary.put("coverage", byName(parts.stream().flatMap(part -> part.labels().stream())));
        summary.put(
                "failures",
                report.systems().stream()
                        .flatMap(system -> system.failures().stream().map(failure -> of(system.system(), failure)))
                        .toList());
        summary.put("systems", Lists.transform(report.systems(), JsonSummary::of));
        summary.put("report", Objects.toString(page, null));
        return JsonText.write(Value.from(summary));
    }

    public static String ofFaults(long seed, List<Hunt> hunts, @Nullable Path page) {
        List<Map<String, Object>> faults = new ArrayList<>();
        for (Hunt hunt : hunts) {
            Map<String, Object> fault = new LinkedHashMap<>(ImmutableMap.of(
                    "system",
                    hunt.system(),
                    "name",
                    hunt.fault().name(),
                    "description",
                    hunt.fault().description()));
            if (hunt.result() != null) {
                fault.put("found", hunt.finding().isPresent());
                fault.put(
                        "foundAfterSteps",
                        hunt.finding().map(FailureReport::foundAfterSteps).orElse(null));
                fault.put("length", hunt.finding().map(FailureReport::length).orElse(null));
                fault.put("cpuSeconds", seconds(hunt.cpuSeconds()));
                hunt.finding().ifPresent(finding -> of(hunt.system(), finding).forEach(fault::putIfAbsent));
            }
            faults.add(fault);
        }
        return JsonText.write(Value.from(ImmutableMap.of(
                "seed", Value.of(seed), "faults", faults, "report", Value.from(Objects.toString(page, null)))));
    }

    private static Map<String, Object> of(String system, FailureReport finding) {
        Map<String, Object> failure = new LinkedHashMap<>();
        failure.put("system", system);
        failure.put("property", finding.property());
        failure.put("trace", finding.trace());
        failure.put("step", finding.step());
        failure.put("message", finding.message());
        failure.put("foundAfterSteps", finding.foundAfterSteps());
        failure.put("originalLength", finding.originalLength());
        failure.put("length", finding.length());
        failure.put("file", finding.file());
        failure.put("broken", Lists.transform(finding.broken(), Breach::property));
        failure.put("flaky", finding.flaky());
        failure.put("again", finding.again());
        return failure;
    }

    private static Map<String, Object> of(SystemReport result) {
        Reached reached = result.reached();
        Map<String, Long> exercised = new LinkedHashMap<>();
        Map<String, Long> undecided = new TreeMap<>();
        for (Reached.Property property : reached.properties()) {
            exercised.put(property.id(), property.exercised());
            if (property.undecided() > 0) {
                undecided.put(property.id(), property.undecided());
            }
        }
        Map<String, Object> outcomes = new TreeMap<>();
        reached.actions().stream()
                .filter(action -> !action.outcomes().isEmpty())
                .forEach(action -> outcomes.put(action.name(), byName(action.outcomes().stream())));
        Map<String, Object> system = new LinkedHashMap<>();
        system.put("system", result.system());
        system.put("sut", result.sut());
        system.put("passed", result.verdict() == Verdict.PASSED);
        system.put("noVerdict", Strings.emptyToNull(String.join("; ", result.noVerdict())));
        system.putAll(totals(List.of(reached)));
        system.put("exercised", exercised);
        system.put("undecided", undecided);
        system.put("outcomes", outcomes);
        system.put("functions", reached.functions());
        system.put("untested", Untested.in(result));
        system.put("unchecked", result.unchecked());
        return system;
    }

    private static Map<String, Object> totals(List<Reached> parts) {
        return ImmutableMap.of(
                "traces", parts.stream().mapToLong(Reached::traces).sum(),
                "steps", parts.stream().mapToLong(Reached::steps).sum(),
                "accepted", parts.stream().mapToLong(Reached::accepted).sum(),
                "secondRunSteps",
                        parts.stream().mapToLong(Reached::secondRunSteps).sum(),
                "known", byName(parts.stream().flatMap(part -> part.known().stream())));
    }

    private static Map<String, Long> byName(Stream<Reached.Count> counts) {
        return counts.collect(Collectors.toMap(Reached.Count::name, Reached.Count::count, Long::sum, TreeMap::new));
    }

    private static Value seconds(double seconds) {
        return Numeral.measured(BigDecimal.valueOf(seconds).setScale(3, RoundingMode.HALF_UP));
    }
}
