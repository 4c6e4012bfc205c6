package dev.chainstep.properties.quorum.requirements;

import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value.WrongValueException;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import java.util.function.BiConsumer;

/**
 * Builds an invariant of every observation by induction: it holds of the first, and is checked again wherever a key
 * that it depends on changes.
 */
record Standing(Requirement requirement) {
    static Standing named(String id, String statement) {
        return new Standing(Requirement.named(id, statement));
    }

    Standing whereChanged(BiConsumer<Transition, Check> rule, KeyPattern... dependencies) {
        Requirement extended = requirement;
        for (KeyPattern keys : dependencies) {
            BiConsumer<Transition, Check> naming = (transition, check) -> {
                try {
                    rule.accept(transition, check);
                } catch (WrongValueException e) {
                    check.fail("At " + transition.key() + ": " + e.getMessage() + ".");
                }
            };
            extended = extended.onTransition(keys, naming)
                    .atStart((genesis, check) ->
                            genesis.transitions(keys).forEach(first -> naming.accept(first, check)));
        }
        return new Standing(extended);
    }

    Standing atEveryStep(BiConsumer<Step, Check> rule) {
        return new Standing(requirement.atStart(rule).always(rule));
    }
}
