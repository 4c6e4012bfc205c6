package dev.chainstep.engine.internal.report;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks that, for each system, the shards at hand are all the parts of one run, each once. */
final class ShardSets {
    private static final int MOST_NAMED = 10;

    private final ListMultimap<String, Report.Run> bySystem =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();
    private final Set<String> unsharded = new HashSet<>();

    void add(String system, Report.Run run) {
        if (run.shards() > 1) {
            bySystem.put(system, run);
        } else {
            unsharded.add(system);
        }
    }

    /** Whether all the system's runs are shards with one seed and the same options. */
    boolean areOneSearch(String system) {
        return !unsharded.contains(system)
                && bySystem.get(system).stream()
                                .map(ShardSets::terms)
                                .distinct()
                                .count()
                        == 1;
    }

    /** A sentence each, which names the systems that it concerns. */
    List<String> problems() {
        ListMultimap<String, String> systemsByProblem =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        Multimaps.asMap(bySystem)
                .forEach((system, runs) -> problemsOf(runs).forEach(problem -> systemsByProblem.put(problem, system)));
        return systemsByProblem.asMap().entrySet().stream()
                .map(entry -> entry.getKey() + " (" + String.join(", ", entry.getValue()) + ")")
                .toList();
    }

    private static Set<String> problemsOf(List<Report.Run> runs) {
        Set<String> problems = new LinkedHashSet<>();
        Report.Run first = runs.get(0);
        Set<Integer> seen = new HashSet<>();
        for (Report.Run run : runs) {
            List<String> own = onlyIn(run, first);
            List<String> others = onlyIn(first, run);
            if (!own.isEmpty() || !others.isEmpty()) {
                problems.add(name(run) + " is of another run than " + name(first) + ": " + spell(own) + " against "
                        + spell(others));
            }
            if (run.shards() == first.shards() && !seen.add(run.shard())) {
                problems.add(name(run) + " is there more than once");
            }
        }
        int missing = first.shards() - seen.size();
        if (missing > 0) {
            problems.add("missing: shard "
                    + IntStream.rangeClosed(1, first.shards())
                            .filter(shard -> !seen.contains(shard))
                            .limit(MOST_NAMED)
                            .mapToObj(shard -> shard + "/" + first.shards())
                            .collect(Collectors.joining(", "))
                    + (missing > MOST_NAMED ? " and " + (missing - MOST_NAMED) + " more" : ""));
        }
        return problems;
    }

    private static List<String> onlyIn(Report.Run run, Report.Run other) {
        return List.copyOf(Sets.difference(terms(run), terms(other)));
    }

    private static Set<String> terms(Report.Run run) {
        return ImmutableSet.<String>builder()
                .add("--seed " + run.seed(), run.shards() + " shards")
                .addAll(run.settings())
                .build();
    }

    private static String spell(List<String> terms) {
        return terms.isEmpty() ? "the default" : String.join(", ", terms);
    }

    private static String name(Report.Run run) {
        return "shard " + run.shard() + "/" + run.shards();
    }
}
