package dev.chainstep.engine.internal.explain;

import dev.chainstep.engine.internal.files.BranchReader;
import dev.chainstep.engine.internal.files.FileJudges;
import dev.chainstep.engine.internal.files.JUnitSource;
import dev.chainstep.engine.internal.report.Explanation;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.Progress;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells when, why and how keys went through their states in the traces of a file. */
public final class Explainer {
    private static final int KEYS_SUGGESTED = 40;

    private final @Nullable String key;
    private final PrintWriter out;
    private final Set<String> otherKeys = new LinkedHashSet<>();
    private boolean explained;

    private Explainer(@Nullable String key, PrintWriter out) {
        this.key = key;
        this.out = out;
    }

    public static void explain(
            Path file,
            @Nullable String trace,
            @Nullable String key,
            Function<String, Suite<?, ?>> suites,
            PrintWriter out) {
        Explainer explainer = new Explainer(key, out);
        Set<String> traces = new LinkedHashSet<>();
        FileJudges.forEachTrace(file, new Progress(), each -> {
            Suite<?, ?> suite = each.suite(suites);
            Blueprint<?, ?> parts = each.parts(suite);
            Branch branch = BranchReader.read(parts, each);
            traces.add(each.name());
            if (trace == null || trace.equals(each.name())) {
                explainer.tell(each.name(), branch, parts.narrator());
            }
        });
        if (trace != null && !traces.contains(trace)) {
            throw new BadInputException(file + ": " + Names.unknown("trace", trace, traces));
        } else if (!explainer.explained) {
            throw new BadInputException(file + ": "
                    + (key == null ? "no key changes in it" : Names.unknown("key", key, explainer.otherKeys)));
        }
    }

    public static String asJUnitTest(
            Path file,
            @Nullable String trace,
            Function<String, Suite<?, ?>> suites,
            Function<String, String> expressions) {
        Map<String, String> tests = new LinkedHashMap<>();
        FileJudges.forEachTrace(file, new Progress(), each -> {
            Suite<?, ?> suite = each.suite(suites);
            tests.putIfAbsent(
                    each.name(), JUnitSource.of(each, each.parts(suite).model(), expressions.apply(suite.name())));
        });
        return tests.entrySet().stream()
                .filter(test -> trace == null || trace.equals(test.getKey()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        file + ": " + Names.unknown("trace", String.valueOf(trace), tests.keySet())))
                .getValue();
    }

    private void tell(String name, Branch branch, Narrator narrator) {
        SortedSet<Key> all = Explanation.keysOf(branch);
        all.stream()
                .takeWhile(each -> otherKeys.size() < KEYS_SUGGESTED)
                .map(Key::toString)
                .forEach(otherKeys::add);
        List<Key> keys = all.stream().filter(wanted(branch, narrator.lanes())).toList();
        if (!keys.isEmpty()) {
            explained = true;
            out.println("trace \"" + Printable.line(name) + "\"\n");
            keys.forEach(each -> out.println(Explanation.of(branch, narrator, each)));
        }
    }

    private Predicate<Key> wanted(Branch branch, List<KeyPattern> lanes) {
        if (key != null) {
            try {
                return KeyPattern.of(key)::matches;
            } catch (IllegalArgumentException e) {
                throw new BadInputException(String.valueOf(e.getMessage()), e);
            }
        }
        return each -> branch.tip().fragment(each).began().position() > 0
                && (lanes.isEmpty() || lanes.stream().anyMatch(lane -> lane.matches(each)));
    }
}
