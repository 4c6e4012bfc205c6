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
final class FixtureShrinker<F> {
    private final Settings settings;
    private final Rig<F> rig;
    private final Finding finding;
    private final Depth depth;
    private final long start = System.nanoTime();

    FixtureShrinker(Settings settings, Rig<F> rig, Finding finding, Depth depth) {
        this.settings = settings;
        this.rig = rig;
        this.finding = finding;
        this.depth = depth;
    }

    Sample<F> dropEntities(Sample<F> sample) {
        F origin = sample.origin();
        return new Sample<>(
                origin, Entities.shrink(rig.json(sample), json -> fails(new Sample<>(origin, json)), this::inTime));
    }

    /** By the rules of its generator, so that it stays a fixture that the generator could make. */
    <G extends F> Sample<F> descend(Shrinkable<G> drawn) {
        Set<HashCode> seen = new HashSet<>();
        Shrinkable<G> best = drawn;
        Iterator<Shrinkable<G>> candidates = best.shrink().iterator();
        while (inTime() && candidates.hasNext()) {
            Shrinkable<G> candidate = candidates.next();
            if (candidate.distance().compareTo(best.distance()) <= 0) {
                Sample<F> sample = new Sample<>(candidate.value(), null);
                String text = JsonText.write(rig.json(sample)) + candidate.distance();
                if (seen.add(Hashing.sha256().hashUnencodedChars(text)) && fails(sample)) {
                    best = candidate;
                    candidates = best.shrink().iterator();
                }
            }
        }
        return new Sample<>(best.value(), null);
    }

    boolean fails(Sample<F> sample) {
        return recheck(sample) != null;
    }

    boolean inTime() {
        return Duration.ofNanos(System.nanoTime() - start).compareTo(settings.shrinkTime) < 0;
    }

    @Nullable
    Finding recheck(Sample<F> sample) {
        try {
            rig.select(sample);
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
