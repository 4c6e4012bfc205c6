package dev.chainstep.properties.unit;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.JsonText;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/** Looks for a smaller fixture that breaks the same property in the same way, for as long as it may. */
final class FixtureShrinker {
    private final Settings settings;
    private final Finding finding;
    private final Depth depth;
    private final long start = System.nanoTime();

    FixtureShrinker(Settings settings, Finding finding, Depth depth) {
        this.settings = settings;
        this.finding = finding;
        this.depth = depth;
    }

    Sample dropEntities(Sample sample) {
        return sample.reducedTo(Entities.shrink(sample.json(), json -> fails(sample.reducedTo(json)), this::inTime));
    }

    /** By the rules of its generator, so that it stays a fixture that the generator could make. */
    Sample descend(Shrinkable<Sample> drawn) {
        Set<HashCode> seen = new HashSet<>();
        Shrinkable<Sample> best = drawn;
        Iterator<Shrinkable<Sample>> candidates = best.shrink().iterator();
        while (inTime() && candidates.hasNext()) {
            Shrinkable<Sample> candidate = candidates.next();
            if (candidate.distance().compareTo(best.distance()) <= 0) {
                Sample sample = candidate.value();
                String text = JsonText.write(sample.json()) + candidate.distance();
                if (seen.add(Hashing.sha256().hashUnencodedChars(text)) && fails(sample)) {
                    best = candidate;
                    candidates = best.shrink().iterator();
                }
            }
        }
        return best.value();
    }

    boolean fails(Sample sample) {
        return recheck(sample) != null;
    }

    boolean inTime() {
        return Duration.ofNanos(System.nanoTime() - start).compareTo(settings.options.shrinkTime()) < 0;
    }

    @Nullable
    Finding recheck(Sample sample) {
        try (Rig rig = sample.open(settings)) {
            Examination examination = new Examination(settings, rig, new Tally());
            examination.recheck(finding, depth);
            return examination.findings().stream()
                    .filter(finding::isLike)
                    .findFirst()
                    .orElse(null);
        } catch (BadInputException | NoVerdictException refused) {
            // A smaller fixture that the unit does not take.
            return null;
        }
    }
}
