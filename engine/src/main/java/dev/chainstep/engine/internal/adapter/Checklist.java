package dev.chainstep.engine.internal.adapter;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.chainstep.properties.report.Printable;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Which rules an adapter kept and broke, and what it leaves out. */
public final class Checklist {
    private static final int MOST_SHOWN = 8;

    enum Rule {
        STARTS("starts a trace on a header"),
        NAMES("names only actions that the system has"),
        ANSWERS("answers each request with one line of the protocol"),
        AGREES("agrees with the model and the requirements in a short run"),
        FORGETS("forgets everything on the next header"),
        READS_AHEAD("answers requests that arrive before its last reply"),
        DECLINES("declines another version or system"),
        EXITS("exits with status 0 at the end of its input");

        private final String text;

        Rule(String text) {
            this.text = text;
        }
    }

    private final Set<Rule> tried = EnumSet.noneOf(Rule.class);
    private final SetMultimap<Rule, String> breaches = LinkedHashMultimap.create();
    private final Set<String> leftOut = new LinkedHashSet<>();

    void tried(Rule rule) {
        tried.add(rule);
    }

    void broke(Rule rule, String how) {
        breaches.put(rule, how);
    }

    void leavesOut(String what) {
        leftOut.add(what);
    }

    boolean kept(Rule rule) {
        return tried.contains(rule) && !breaches.containsKey(rule);
    }

    public boolean passed() {
        return breaches.isEmpty();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (Rule rule : Rule.values()) {
            Set<String> all = breaches.get(rule);
            text.append(kept(rule) ? "ok     " : all.isEmpty() ? "-      " : "WRONG  ")
                    .append(rule.text)
                    .append(kept(rule) || !all.isEmpty() ? "\n" : " (not reached)\n");
            Iterables.limit(all, MOST_SHOWN).forEach(how -> text.append(Printable.lines("         ", how)));
            text.append(all.size() > MOST_SHOWN ? "         and " + (all.size() - MOST_SHOWN) + " more\n" : "");
        }
        text.append(leftOut.isEmpty() ? "" : "left out:\n");
        leftOut.forEach(what -> text.append(Printable.lines("  ", what)));
        return text.toString();
    }
}
