package dev.chainstep.engine.internal.run;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.NoModel;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Checker;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** What partial SUTs leave out of a suite, and the names that look mistyped. */
final class Gaps {
    private static final int MOST_PATTERNS = 1024;

    private static final String ROLLBACK = Operation.nameOf(ChainOperation.Rollback.class);

    private final Blueprint<?, ?> suite;
    private final Set<String> actions;
    private final List<KeyPattern> declared;
    private final Set<List<Support>> noted = new HashSet<>();
    private final Set<String> sentences = new LinkedHashSet<>();

    /** The patterns that requirements named, and those of the keys that a SUT showed outside the model's. */
    private final Set<KeyPattern> asked = new LinkedHashSet<>();

    private final Set<KeyPattern> shown = new LinkedHashSet<>();

    Gaps(Blueprint<?, ?> suite, Set<String> actions) {
        this.actions = actions;
        this.suite = suite;
        declared = suite.model().view().patterns();
        suite.judging().requirements().forEach(requirement -> asked.addAll(Checker.patternsOf(requirement)));
    }

    /**
     * Takes note of what a SUT supports, and of what it can be sent.
     *
     * @param refuseTypos a gap that comes of one would let a search pass without what the SUT was to be checked for
     */
    void note(Support support, Support sendable, boolean refuseTypos) {
        if (!noted.add(List.of(support, sendable))) {
            return;
        }

        List<String> untaken = actions.stream()
                .filter(action -> !support.takes(action) && !(suite.sendsBlocks() && action.equals(ROLLBACK)))
                .toList();
        List<String> unreported = declared.stream()
                .filter(keys -> !support.reportsAll(keys))
                .map(KeyPattern::toString)
                .distinct()
                .toList();
        List<String> unknownKeys = Objects.requireNonNullElse(support.observes(), List.<KeyPattern>of()).stream()
                .filter(keys -> knowsKeys() && declared.stream().noneMatch(keys::overlaps))
                .map(KeyPattern::toString)
                .toList();
        if (refuseTypos) {
            refuseTypos(
                    "action",
                    Sets.difference(Objects.requireNonNullElse(support.ownActions(), Set.of()), actions),
                    untaken);
            refuseTypos("key pattern", unknownKeys, unreported);
        }
        say("the SUT does not take %s", untaken);
        say(
                "not sent, since the reference does not take it or its property is dropped: %s",
                actions.stream()
                        .filter(action -> support.takes(action) && !sendable.takes(action))
                        .toList());
        say("the SUT does not report %s; properties went unchecked where they need those", unreported);
        unknownKeys.forEach(
                keys -> say("the SUT says that it reports %s, which matches no key of the model", List.of(keys)));
    }

    void noteKeys(Set<KeyPattern> read, Branch branch) {
        if (asked.size() < MOST_PATTERNS) {
            asked.addAll(read);
        }
        if (!suite.judging().comparesWithModel() && shown.size() < MOST_PATTERNS) {
            Stream.concat(Stream.of(branch.genesis()), branch.history().stream())
                    .forEach(step -> step.transitions()
                            .forEach(change -> shown.add(change.key().pattern())));
        }
    }

    Set<String> sentences() {
        return sentences;
    }

    /** Without a model, nobody knows which keys there can be, so only a near miss of one that was shown counts. */
    Set<String> mistyped() {
        Set<KeyPattern> all = Sets.union(ImmutableSet.copyOf(declared), shown);
        List<String> known = all.stream().map(KeyPattern::toString).toList();
        return asked.stream()
                .filter(keys -> all.stream().noneMatch(keys::overlaps))
                .map(KeyPattern::toString)
                .filter(keys -> knowsKeys() || Names.meant(keys, known).isPresent())
                .map(keys -> "a requirement reads an " + Names.unknown("key pattern", keys, known))
                .collect(ImmutableSet.toImmutableSet());
    }

    private boolean knowsKeys() {
        return !(suite.model().carried() instanceof NoModel);
    }

    private void say(String sentence, List<String> names) {
        if (!names.isEmpty()) {
            sentences.add(sentence.replace("%s", String.join(", ", names)));
        }
    }

    private static void refuseTypos(String what, Collection<String> unknown, List<String> leftOut) {
        for (String name : unknown) {
            if (Names.meant(name, leftOut).isPresent()) {
                throw new NoVerdictException("the SUT lists an " + Names.unknown(what, name, leftOut));
            }
        }
    }
}
