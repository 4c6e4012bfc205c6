package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.Key;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.properties.invariant.Step;

/** A protocol that the SUT shows as queued, being endorsed or scheduled. */
record Contender(Key key, Kind.Protocol terms, Status status) {
    long version() {
        return terms.version().value();
    }

    /** Whether it names, by id and by version, the protocol that is current after a step. */
    boolean supersedesCurrent(Step step) {
        return terms.supersedes().value() == Shown.number(step.after(UpdateKeys.PROTOCOL))
                && terms.supersedesVersion().value() == Shown.number(step.after(UpdateKeys.VERSION));
    }

    boolean isStranded(Step step) {
        return terms.supersedesVersion().value() <= Shown.number(step.after(UpdateKeys.VERSION))
                && !supersedesCurrent(step);
    }

    /** Its predecessor beside the current protocol, as a sentence. */
    String predecessorAgainstCurrent(Step step) {
        return "It supersedes protocol " + terms.supersedes().value() + " of version "
                + terms.supersedesVersion().value() + ", and the current one is protocol "
                + step.after(UpdateKeys.PROTOCOL) + " of version " + step.after(UpdateKeys.VERSION) + ".";
    }

    @Override
    public String toString() {
        return key + " (version " + version() + ", " + Shown.word(status) + ")";
    }
}
