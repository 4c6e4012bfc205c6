package dev.chainstep.benchmarks;

import com.google.common.base.Stopwatch;
import dev.chainstep.model.internal.Records;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What can be run alone. */
enum Section {
    FAULTS,
    SEARCH,
    DERIVED,
    CONTRACTS,
    SHRINK,
    UPDATE,
    QUORUM,
    BOUNDARY,
    PROCESS,
    CLI,
    RELEASE,
    MEMORY,
    BIG_FILE;

    /** Runs one section in this JVM: its name, and whether to be quick. */
    public static void main(String[] arguments) throws Exception {
        boolean quick = Boolean.parseBoolean(arguments[1]);
        Stopwatch watch = Stopwatch.createStarted();
        for (Table table : valueOf(arguments[0]).measure(quick ? Effort.QUICK : Effort.FULL)) {
            System.out.println(table);
        }
        System.out.println(Table.format(
                "%s in %d s on %d cores, %s %s, JDK %s.",
                quick ? "A quick trial, not warmed up," : "Measured",
                watch.elapsed().toSeconds(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                System.getProperty("java.version")));
    }

    List<Table> measure(Effort effort) throws Exception {
        return switch (this) {
            case FAULTS -> new FaultSection(effort).measure();
            case SEARCH -> List.of(new SearchSection(effort).ofPlantedBugs());
            case DERIVED -> List.of(new SearchSection(effort).ofSeededFaults());
            case CONTRACTS -> new ContractSection(effort).measure();
            case SHRINK -> ShrinkSection.measure(effort);
            case UPDATE -> List.of(UpdateSection.measure(effort));
            case QUORUM -> List.of(QuorumSection.measure(effort));
            case BOUNDARY -> List.of(BoundarySection.measure(effort));
            case PROCESS -> List.of(ProcessSection.measure(effort));
            case CLI -> List.of(CliSection.measure(effort));
            case RELEASE -> List.of(ReleaseSection.measure(effort));
            case MEMORY -> List.of(MemorySection.measure(effort));
            case BIG_FILE -> List.of(CliSection.bigFile(effort));
        };
    }

    String label() {
        return Records.nameOf(this);
    }

    boolean isDefault() {
        return this != SEARCH
                && this != DERIVED
                && this != CONTRACTS
                && this != RELEASE
                && this != MEMORY
                && this != BIG_FILE;
    }

    /** A JVM of its own gives a section its heap limit, and keeps the others' code out of the compiler's profiles. */
    Process fork(boolean quick) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@cli/src/main/dist/lib/jvm.options",
                        this == MEMORY ? MemorySection.HEAP : "-Xmx4g",
                        "-Dslf4j.internal.verbosity=ERROR",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Section.class.getName(),
                        name(),
                        Boolean.toString(quick))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
