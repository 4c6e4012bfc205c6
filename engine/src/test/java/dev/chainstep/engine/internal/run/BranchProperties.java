package dev.chainstep.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The quick tests by which a step passes, and all that requirements read, against plain maps. */
class BranchProperties {
    private static final KeyPattern A = KeyPattern.of("a/*");
    private static final KeyPattern B = KeyPattern.of("b/*");

    /** It may name a key twice, or one that keeps its value. */
    private static Observation anyEntries(Draw draw) {
        Observation entries = new Observation();
        for (int left = draw.below(4); left > 0; left--) {
            entries.put(draw.among(A, B).key(draw.below(2)), draw.oneIn(3) ? null : Value.of(draw.below(2)));
        }
        return entries;
    }

    private static Map<Key, Value> after(Map<Key, Value> before, Observation changes, Support support) {
        Map<Key, Value> after = new HashMap<>(before);
        changes.applyTo(after);
        return Map.copyOf(Maps.filterKeys(after, support::reports));
    }

    private static boolean namesEachKeyOnce(Observation entries) {
        return IntStream.range(0, entries.size())
                        .mapToObj(entries::keyAt)
                        .distinct()
                        .count()
                == entries.size();
    }

    @Property(tries = 500, seed = "1")
    void aBranchShowsWhatItsRepliesAddUpTo(@ForAll long seed) {
        Draw draw = Draw.seeded(seed);
        Support support = draw.oneIn(3) ? Support.DEFAULT.observing("a/*") : Support.DEFAULT;
        Branch.Writer writer = new Branch.Writer(new Counter.Config(0), support, 0, new Observation());
        Map<Key, Value> now = Map.of();
        for (int left = 8; left > 0; left--) {
            Observation changes = anyEntries(draw);
            Map<Key, Value> before = now;
            now = after(before, changes, support);
            Operation operation = draw.oneIn(4) ? new ChainOperation.Rollback(draw.below(3)) : new Counter.Add(1);
            Step step = writer.append(operation, Reply.ok().withChanges(changes));

            for (Observation guess : List.of(changes, anyEntries(draw), anyEntries(draw))) {
                assertSound(
                        writer.tipChangedExactly(guess),
                        after(before, guess, support).equals(now),
                        guess);
                assertSound(writer.shows(guess), after(Map.of(), guess, support).equals(now), guess);
            }
            assertThat(step.before(A)).isEqualTo(Maps.filterKeys(before, A::matches));
            assertThat(step.after(A)).isEqualTo(Maps.filterKeys(now, A::matches));
            if (support.observes() != null) {
                assertThatThrownBy(() -> step.after(B)).isInstanceOf(Unreported.class);
                assertThatThrownBy(() -> step.after(B.key(0))).isInstanceOf(Unreported.class);
            }
            writer.settle();
            assertThat(writer.branch().observation()).isEqualTo(now);
        }
    }

    private static void assertSound(boolean said, boolean truth, Observation guess) {
        assertThat(said).isEqualTo(namesEachKeyOnce(guess) ? truth : said && truth);
    }
}
