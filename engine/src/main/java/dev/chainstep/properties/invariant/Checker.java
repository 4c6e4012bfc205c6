package dev.chainstep.properties.invariant;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.WrongValueException;
import dev.chainstep.model.internal.CallSequence;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs requirements and labels over the steps of one trace after another, each rule only where it applies. */
public final class Checker {
    /** Told, for each requirement or label, how often it was exercised and left unchecked. */
    public interface Counts {
        void accept(String id, boolean isLabel, long exercised, long unchecked);
    }

    private static final Logger STORY = LoggerFactory.getLogger("dev.chainstep.story");
    private static final int MOST_CACHED_PATTERNS = 1024;

    private final Rulebook rulebook;
    private final Support support;
    private final Check[] checks;
    private final CallSequence<Object, Check[], Checker> atStart;
    private final CallSequence<Object, Check[], Checker> onFork;
    private final IdentityHashMap<Class<?>, CallSequence<Object, Check[], Checker>> byAction = new IdentityHashMap<>();
    private final IdentityHashMap<KeyPattern, CallSequence<Object, Check[], Checker>> byPattern =
            new IdentityHashMap<>();

    /** How often each check had been exercised when the log last named it. */
    private final long[] told;

    private boolean complained;
    private boolean telling;
    private @Nullable RuntimeException crash;

    public Checker(Rulebook rulebook, Support support) {
        this.rulebook = rulebook;
        this.support = support;
        checks = new Check[rulebook.entries.size()];
        Arrays.setAll(checks, place -> new Check(() -> complained = true));
        told = new long[checks.length];
        atStart = rulebook.atStart(support);
        onFork = rulebook.onFork(support);
    }

    /** Begins a trace. With {@code telling}, each check that runs is logged. */
    public List<Breach> start(Step genesis, boolean telling) {
        this.telling = telling;
        crash = null;
        for (Check check : checks) {
            check.exercised = 0;
            check.unchecked = 0;
        }
        Arrays.fill(told, 0);
        atStart.run(genesis, checks, this);
        return breaches();
    }

    public List<Breach> step(Step step) {
        rulesFor(step.operation().getClass()).run(step, checks, this);
        List<Transition> transitions = step.transitions();
        for (int i = 0; i < transitions.size(); i++) {
            Transition transition = transitions.get(i);
            KeyHistory key = transition.history;
            if (key.rules == null) {
                key.rules = rulesFor(key.key.pattern());
            }
            key.rules.run(transition, checks, this);
        }
        return breaches();
    }

    public List<Breach> fork(Fork fork) {
        onFork.run(fork, checks, this);
        return breaches();
    }

    /** What a rule threw, if one did. After a wrong step that is no surprise; otherwise the rule itself is at fault. */
    public @Nullable RuntimeException crash() {
        return crash;
    }

    public void report(Counts counts) {
        for (Rulebook.Entry entry : rulebook.entries) {
            Check check = checks[entry.place()];
            counts.accept(entry.requirement().id(), entry.isLabel(), check.exercised, check.unchecked);
        }
    }

    void threw(Rulebook.Entry entry, Throwable thrown) {
        if (thrown instanceof Unreported) {
            checks[entry.place()].unchecked();
        } else if (!(thrown instanceof AssertionError || thrown instanceof WrongValueException)) {
            crash = new NoVerdictException(
                    (entry.isLabel() ? "the label " : "the requirement ")
                            + entry.requirement().id() + " threw " + thrown,
                    thrown);
        } else if (!entry.isLabel()) {
            checks[entry.place()].fail(String.valueOf(thrown.getMessage()).strip());
        }
    }

    private CallSequence<Object, Check[], Checker> rulesFor(Class<?> operation) {
        CallSequence<Object, Check[], Checker> rules = byAction.get(operation);
        if (rules == null) {
            rules = rulebook.onAction(support, operation);
            byAction.put(operation, rules);
        }
        return rules;
    }

    private CallSequence<Object, Check[], Checker> rulesFor(KeyPattern kind) {
        CallSequence<Object, Check[], Checker> rules = byPattern.get(kind);
        if (rules == null) {
            // Keys with names or hashes in them have a pattern each.
            if (byPattern.size() == MOST_CACHED_PATTERNS) {
                byPattern.clear();
            }
            rules = rulebook.onTransition(support, kind);
            byPattern.put(kind, rules);
        }
        return rules;
    }

    private List<Breach> breaches() {
        if (telling) {
            tell("checked", false);
            tell("reached", true);
        }
        return complained ? takeComplaints() : List.of();
    }

    private void tell(String verb, boolean labels) {
        List<String> ids = new ArrayList<>();
        for (Rulebook.Entry entry : rulebook.entries) {
            if (entry.isLabel() == labels && told[entry.place()] < checks[entry.place()].exercised) {
                told[entry.place()] = checks[entry.place()].exercised;
                ids.add(entry.requirement().id());
            }
        }
        if (!ids.isEmpty()) {
            STORY.debug("        {} {}", verb, String.join(", ", ids));
        }
    }

    private List<Breach> takeComplaints() {
        complained = false;
        List<Breach> breaches = new ArrayList<>();
        for (Rulebook.Entry entry : rulebook.entries) {
            Requirement requirement = entry.requirement();
            Check check = checks[entry.place()];
            if (check.complaint != null) {
                breaches.add(new Breach(requirement.id(), requirement.statement(), check.complaint));
                if (telling) {
                    STORY.debug("        {} BROKEN: {}", requirement.id(), check.complaint);
                }
                check.complaint = null;
            }
        }
        return breaches;
    }
}
