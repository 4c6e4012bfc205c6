package dev.chainstep.engine.internal.investigate;

import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.io.MoreFiles;
import dev.chainstep.engine.internal.run.Deadline;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Finding.Evidence;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.AtomicFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes failures to findings: saves each, checks that it repeats, shrinks it, and writes its report. */
public final class Investigation<T> {
    public static final int MOST_FINDINGS = 50;
    private static final int MOST_MET_WHILE_SHRINKING = 3;

    /** A failure that shows on half of its runs passes for steady less than once in a hundred times. */
    private static final int RERUNS_TO_BE_SURE = 7;

    private static final int RERUNS_OF_A_FLAKY = 20;
    private static final String MET_WHILE_SHRINKING = "met-while-shrinking";
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(1);

    /** A failure as it was found: in the input of this name, after so many steps of the SUT. */
    public record Lead<T>(T run, String name, long afterSteps) {}

    private final Reproducer<T> reproducer;
    private final RunOptions options;
    private final Map<Failure.Signature, FailureFile> savedEarly = new ConcurrentHashMap<>();

    public Investigation(Reproducer<T> reproducer, RunOptions options) {
        this.reproducer = reproducer;
        this.options = options;
    }

    /** Saves a failure while the search goes on, unless one like it is saved. Any thread may call it. */
    public void saveEarly(T found, String name) {
        if (savedEarly.size() < MOST_FINDINGS) {
            savedEarly.computeIfAbsent(failureOf(found).signature(), signature -> saved(found, name, options.out()));
        }
    }

    /** A run that keeps going also gets, after these, the other failures that shrinking met. */
    public List<Finding> conclude(List<Lead<T>> leads) {
        List<Lead<T>> open = new ArrayList<>(leads);
        Set<Failure.Signature> seen =
                new HashSet<>(Lists.transform(leads, lead -> failureOf(lead.run).signature()));
        Map<Object, Finding> findings = new LinkedHashMap<>();
        for (int i = 0; i < open.size(); i++) {
            Inquiry inquiry = new Inquiry(open.get(i));
            inquiry.shrink();
            List<Lead<T>> others = inquiry.others(seen);
            Finding finding = inquiry.finding(options.keepGoing() ? List.of() : others);
            if (findings.putIfAbsent(shapeOf(finding), finding) != null) {
                inquiry.file.delete();
            }
            if (options.keepGoing() && open.size() < MOST_FINDINGS) {
                open.addAll(others);
            }
        }
        return List.copyOf(findings.values());
    }

    /** Two findings are one only if they fail alike, after the same kinds of step. */
    private static Object shapeOf(Finding finding) {
        Evidence evidence = finding.evidence();
        return List.of(
                finding.failure().signature(),
                evidence == null
                        ? List.of()
                        : evidence.operations().stream()
                                .map(Operation::nameOf)
                                .sorted()
                                .toList());
    }

    private Failure failureOf(T run) {
        return reproducer.factsOf(run).failure();
    }

    private FailureFile saved(T run, String name, Optional<Path> folder) {
        FailureFile file = new FailureFile(
                folder,
                reproducer.system(),
                reproducer.fileSuffix(),
                options.seed() + " " + failureOf(run).signature());
        save(file, run, name);
        return file;
    }

    private void save(FailureFile file, T run, String name) {
        file.save(failureOf(run).property(), () -> reproducer.fileText(run, name));
    }

    /** One lead, followed. */
    private final class Inquiry {
        private final Lead<T> lead;
        private final FailureFile file;
        private final Map<Failure.Signature, T> met = new LinkedHashMap<>();
        private final long began = System.nanoTime();
        private final Deadline deadline = new Deadline(options.shrinkTime(), options.progress());

        /** Whether each rerun of the best input failed. */
        private final Multiset<Boolean> reruns = HashMultiset.create();

        private long savedAt = began;
        private T best;
        private boolean flaky;
        private @Nullable String caveat;

        Inquiry(Lead<T> lead) {
            this.lead = lead;
            best = lead.run;
            file = Objects.requireNonNullElseGet(
                    savedEarly.remove(failureOf(best).signature()), () -> saved(lead.run, lead.name, options.out()));
        }

        /** The failure stands, whatever becomes of a smaller input. */
        void shrink() {
            if (failureOf(best).shownBy() == Failure.ShownBy.NOTHING) {
                caveat = "it cannot be rerun";
                return;
            }
            try {
                reproducer.onBench(lead.run, deadline, this::meet, this::shrinkOn);
                if (!flaky && !deadline.isPast()) {
                    reproducer.onBench(best, deadline, this::meet, this::confirmOn);
                }
            } catch (RuntimeException | Error e) {
                caveat = "shrinking stopped: " + (e instanceof NoVerdictException ? e.getMessage() : e);
            }
        }

        /** A failure that does not always repeat is shrunk with several runs for each input. */
        private void shrinkOn(Reproducer.Bench<T> bench) {
            boolean finished = bench.shrink(best, this::improve);
            flaky = failures(bench, RERUNS_TO_BE_SURE - 1).anyMatch(failed -> !failed);
            if (flaky && failures(bench, RERUNS_OF_A_FLAKY).anyMatch(Boolean::booleanValue)) {
                bench.persist(RERUNS_TO_BE_SURE);
                finished = bench.shrink(best, this::improve);
                failures(bench, RERUNS_OF_A_FLAKY).forEach(any -> {});
            }
            if (flaky && !reruns.contains(true) && !reruns.isEmpty()) {
                best = lead.run;
            } else {
                best = flaky ? best : bench.explain(best);
                caveat = finished
                        ? null
                        : options.progress().isStopped() ? "stopped early" : "shrinking ran out of time";
            }
        }

        /** The last rerun is on a SUT that has run nothing else, as a replay's is. */
        private void confirmOn(Reproducer.Bench<T> fresh) {
            if (failures(fresh, 1).anyMatch(failed -> !failed)) {
                flaky = true;
                best = lead.run;
                caveat = "it did not fail on a new SUT, so an earlier run may have left something behind";
            }
        }

        /** Reruns the best input for as long as the stream is read. A run that the deadline cuts short says nothing. */
        private Stream<Boolean> failures(Reproducer.Bench<T> bench, int most) {
            return Stream.generate(() -> bench.repeats(best))
                    .takeWhile(failed -> failed || !deadline.isPast())
                    .limit(most)
                    .peek(reruns::add);
        }

        private void improve(T smaller) {
            best = smaller;
            reruns.clear();
            options.progress().setActivity(reproducer.system() + ": shrinking, " + sizeOf(best));
            if (System.nanoTime() - savedAt > SAVE_INTERVAL.toNanos()) {
                save(file, best, lead.name);
                savedAt = System.nanoTime();
            }
        }

        private void meet(T other) {
            if (met.size() < MOST_FINDINGS) {
                met.merge(
                        failureOf(other).signature(),
                        other,
                        BinaryOperator.minBy(Comparator.comparingInt(
                                run -> reproducer.factsOf(run).size())));
            }
        }

        /** The other failures that it met, which are then {@code seen}. Those of other properties come first. */
        List<Lead<T>> others(Set<Failure.Signature> seen) {
            Failure own = failureOf(best);
            seen.add(own.signature());
            List<Lead<T>> others = new ArrayList<>();
            met.values().stream()
                    .filter(run -> !own.has(failureOf(run).signature())
                            && !seen.contains(failureOf(run).signature()))
                    .sorted(Comparator.comparing(
                            run -> failureOf(run).property().equals(own.property())))
                    .limit(MOST_MET_WHILE_SHRINKING)
                    .forEach(run -> others.add(new Lead<>(run, "met while shrinking " + lead.name, lead.afterSteps)));
            others.forEach(other -> seen.add(failureOf(other.run).signature()));
            return others;
        }

        Finding finding(List<Lead<T>> others) {
            save(file, best, lead.name);
            Path path = file.path();
            String again = path == null ? "" : reproducer.again(path);
            StringBuilder footer = new StringBuilder(
                    "found:  " + lead.name + (path == null ? "" : "\nagain:  " + again + exhibitBeside(path)));
            for (Lead<T> other : others) {
                Path place = saved(other.run, other.name, options.out().map(out -> out.resolve(MET_WHILE_SHRINKING)))
                        .path();
                footer.append("\nalso:   shrinking met another failure, of ")
                        .append(failureOf(other.run).property())
                        .append(place == null ? "" : ": " + place);
            }
            String remark = remark();
            String text = reproducer.text(best, remark, flaky, footer.toString());
            if (file.problem() != null) {
                text += Printable.lines("  ", "Not saved: " + file.problem() + ". The file, to save by hand:")
                        + Printable.lines("", reproducer.fileText(best, lead.name));
            }
            Reproducer.Facts facts = reproducer.factsOf(best);
            return new Finding(
                    reproducer.system(),
                    lead.name,
                    facts.failure(),
                    lead.afterSteps,
                    reproducer.factsOf(lead.run).size(),
                    facts.size(),
                    flaky,
                    remark,
                    path,
                    again,
                    facts.logTail(),
                    text,
                    facts.evidence());
        }

        /** Gives its line of the report, if there is one. */
        private String exhibitBeside(Path saved) {
            String stem = MoreFiles.getNameWithoutExtension(saved);
            try {
                Inspectable.Exhibit exhibit = reproducer.exhibit(best, stem).orElse(null);
                if (exhibit == null) {
                    return "";
                }
                Path beside = saved.resolveSibling(stem + exhibit.suffix());
                AtomicFile.write(beside, exhibit.text());
                return "\n" + Strings.padEnd(exhibit.tool() + ": ", "again:  ".length(), ' ') + beside;
            } catch (IOException | RuntimeException e) {
                // The failure must not be lost for the sake of a second form of it.
                return "\nnote:   it could not be saved for another tool: " + e;
            }
        }

        private String remark() {
            String flakiness = !flaky
                    ? ""
                    : reruns.isEmpty()
                            ? "FLAKY: it does not fail on every rerun; "
                            : "FLAKY: it failed this way on " + reruns.count(true) + " of "
                                    + Printable.count(reruns.size(), "rerun") + "; ";
            if (best == lead.run && (flaky || caveat != null)) {
                return flakiness + "not shrunk" + (caveat == null ? "" : ": " + caveat);
            }
            return String.format(
                    Locale.ROOT,
                    "%sshrunk from %s in %.1f s%s",
                    flakiness,
                    sizeOf(lead.run),
                    (System.nanoTime() - began) / 1e9,
                    caveat == null ? "" : "; " + caveat);
        }

        private String sizeOf(T run) {
            Reproducer.Facts facts = reproducer.factsOf(run);
            return Printable.count(facts.size(), facts.unit());
        }
    }
}
