package dev.chainstep.properties.unit;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.chainstep.engine.internal.investigate.Investigation;
import dev.chainstep.engine.internal.investigate.Reproducer;
import dev.chainstep.engine.internal.run.Deadline;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.StoresFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.Shrinkable;

/** One violation, for an {@link Investigation}, which looks for a smaller fixture that shows it. */
final class FixtureReproducer implements Reproducer<FixtureReproducer.Case> {
    record Case(Sample sample, Violation violation) {}

    private final Settings settings;
    private final Depth depth;
    private Case told;

    FixtureReproducer(Settings settings, Depth depth, Case found) {
        this.settings = settings;
        this.depth = depth;
        told = found;
    }

    Finding investigate(String name, long crashPoints) {
        return new Investigation<>(this, settings.options)
                .conclude(List.of(new Investigation.Lead<>(told, name, crashPoints)))
                .get(0);
    }

    /** Neither saved nor shrunk. */
    Finding asFound(String name, long crashPoints) {
        Facts facts = factsOf(told);
        String text = FailureText.write(system(), told.violation, "", null, "found:  " + name);
        int size = facts.size();
        return new Finding(
                system(), name, facts.failure(), crashPoints, size, size, false, "", null, "", "", text, null);
    }

    /** The case that its finding tells of. */
    Case told() {
        return told;
    }

    @Override
    public String system() {
        return settings.name;
    }

    @Override
    public Facts factsOf(Case run) {
        return new Facts(
                run.violation.failure(), (int) fileText(run, "").lines().count(), "line", "", null);
    }

    @Override
    public String fileSuffix() {
        return ".json";
    }

    @Override
    public String fileText(Case run, String name) {
        return StoresFile.writeAny(run.sample.json());
    }

    @Override
    public String again(Path file) {
        return settings.options
                .replayCommand()
                .map(command -> command.apply(file))
                .orElse("check the fixture in " + file);
    }

    @Override
    public String text(Case run, String remark, boolean flaky, String footer) {
        told = run;
        return FailureText.write(system(), run.violation, " (" + remark + ")", run.sample.json(), footer);
    }

    @Override
    public void onBench(Case found, Deadline deadline, Consumer<Case> onOtherFailure, Consumer<Bench<Case>> job) {
        job.accept(new Bench<>() {
            private int tries = 1;

            @Override
            public boolean repeats(Case run) {
                return !deadline.isPast() && recheck(run.sample, run.violation).isPresent();
            }

            @Override
            public void persist(int times) {
                tries = times;
            }

            @Override
            public boolean shrink(Case from, Consumer<Case> onSmaller) {
                BooleanSupplier inTime = () -> !deadline.isPast();
                Predicate<Sample> fails = sample -> IntStream.range(0, tries)
                        .anyMatch(run -> inTime.getAsBoolean() && fails(sample, from.violation, onSmaller));
                Shrinkable<Sample> drawn = from.sample.drawn();
                if (!fails.test(from.sample)) {
                    return inTime.getAsBoolean();
                } else if (drawn == null) {
                    Entities.shrink(from.sample.json(), json -> fails.test(from.sample.reducedTo(json)), inTime);
                } else {
                    descend(drawn, fails, inTime);
                }
                return inTime.getAsBoolean();
            }
        });
    }

    private boolean fails(Sample sample, Violation wanted, Consumer<Case> onFailure) {
        try {
            Optional<Case> again = recheck(sample, wanted);
            again.ifPresent(onFailure);
            return again.isPresent();
        } catch (BadInputException | NoVerdictException refused) {
            // A smaller fixture that the unit does not take.
            return false;
        }
    }

    /** By the rules of its generator, so that it stays a fixture that the generator could make. */
    private static void descend(Shrinkable<Sample> drawn, Predicate<Sample> fails, BooleanSupplier inTime) {
        Set<HashCode> seen = new HashSet<>();
        Shrinkable<Sample> best = drawn;
        Iterator<Shrinkable<Sample>> candidates = best.shrink().iterator();
        while (inTime.getAsBoolean() && candidates.hasNext()) {
            Shrinkable<Sample> candidate = candidates.next();
            if (candidate.distance().compareTo(best.distance()) <= 0) {
                Sample sample = candidate.value();
                String text = JsonText.write(sample.json()) + candidate.distance();
                if (seen.add(Hashing.sha256().hashUnencodedChars(text)) && fails.test(sample)) {
                    best = candidate;
                    candidates = best.shrink().iterator();
                }
            }
        }
    }

    private Optional<Case> recheck(Sample sample, Violation wanted) {
        return Examination.of(settings, sample, new Tally(), examination -> examination.recheck(wanted, depth))
                .violations()
                .stream()
                .filter(wanted::isLike)
                .findFirst()
                .map(again -> new Case(sample, again));
    }
}
