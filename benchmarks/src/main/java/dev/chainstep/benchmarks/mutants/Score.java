package dev.chainstep.benchmarks.mutants;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Prints the score of each report that {@code benchmarks/mutants} left, and the survivors. */
public final class Score {
    private static final Path EQUIVALENT = Path.of("benchmarks/equivalent-mutants.tsv");
    private static final int TARGET_PERCENT = 98;

    private Score() {}

    public static void main(String[] targets) throws Exception {
        Set<String> listed = Files.readAllLines(EQUIVALENT).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> line.substring(0, line.lastIndexOf('\t')))
                .collect(Collectors.toCollection(TreeSet::new));
        List<String> notes = new ArrayList<>();
        System.out.println(
                "| node | mutants | killed | of them hung | equivalent | surviving | rate | target of 98% |");
        System.out.println("| --- | --- | --- | --- | --- | --- | --- | --- |");
        for (String target : targets) {
            List<Mutant> mutants = Mutant.read(Path.of("benchmarks/target/mutants", target, "mutations.xml"));
            int killed = 0;
            int equivalent = 0;
            for (Mutant mutant : mutants) {
                if (mutant.killed()) {
                    killed++;
                } else if (listed.remove(mutant.key())) {
                    equivalent++;
                } else {
                    notes.add(mutant.status() + " at line " + mutant.line() + "\t" + mutant.key());
                }
            }
            listed.stream()
                    .filter(key -> key.startsWith(target + "."))
                    .forEach(key -> notes.add("Listed as equivalent, but killed or gone\t" + key));
            int killable = mutants.size() - equivalent;
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d | %d | %d | %d | %d | %.1f%% | %s |%n",
                    target,
                    mutants.size(),
                    killed,
                    mutants.stream()
                            .filter(mutant -> mutant.status().equals("TIMED_OUT"))
                            .count(),
                    equivalent,
                    killable - killed,
                    100.0 * killed / killable,
                    100 * killed >= TARGET_PERCENT * killable ? "met" : "**missed**");
        }
        System.out.println();
        notes.forEach(System.out::println);
    }
}
