package dev.chainstep.engine.internal.run;

import com.google.common.collect.Sets;
import dev.chainstep.engine.internal.report.StepText;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.internal.json.OperationForm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What a partial SUT leaves out of a model. */
final class Gaps {
    private final List<String> actionsLeftOut = new ArrayList<>();
    private final List<String> keysLeftOut;
    private final Set<String> unknownActions;
    private final List<String> unknownKeys;

    Gaps(Model<?, ?> model, Support support) {
        Map<String, Class<? extends Operation>> actions = new OperationForm(model).types();
        actions.forEach((name, type) -> {
            if (!support.takes(name)) {
                actionsLeftOut.add(name);
            }
        });
        unknownActions = Sets.difference(Objects.requireNonNullElse(support.ownActions(), Set.of()), actions.keySet());
        List<KeyPattern> keys = model.view().patterns();
        keysLeftOut = keys.stream()
                .filter(pattern -> !support.reportsAll(pattern))
                .map(KeyPattern::toString)
                .distinct()
                .toList();
        unknownKeys = Objects.requireNonNullElse(support.observes(), List.<KeyPattern>of()).stream()
                .filter(declared -> keys.stream().noneMatch(declared::overlaps))
                .map(KeyPattern::toString)
                .toList();
    }

    static String notTaken(Operation operation) {
        return "the SUT does not take the action " + StepText.action(operation);
    }

    List<String> sentences() {
        List<String> gaps = new ArrayList<>();
        if (!actionsLeftOut.isEmpty()) {
            gaps.add("the SUT does not take " + String.join(", ", actionsLeftOut));
        }
        if (!keysLeftOut.isEmpty()) {
            gaps.add("the SUT does not report " + String.join(", ", keysLeftOut)
                    + "; properties went unchecked where they need those");
        }
        unknownKeys.forEach(declared ->
                gaps.add("the SUT says that it reports " + declared + ", which matches no key of the model"));
        return gaps;
    }

    /** A gap that comes of a typo would let a run pass without what the SUT was meant to be checked for. */
    void refuseTypos() {
        refuseTypos("action", unknownActions, actionsLeftOut);
        refuseTypos("key pattern", unknownKeys, keysLeftOut);
    }

    private static void refuseTypos(String what, Collection<String> unknown, List<String> leftOut) {
        for (String name : unknown) {
            if (Names.meant(name, leftOut).isPresent()) {
                throw new NoVerdictException("the SUT lists an " + Names.unknown(what, name, leftOut));
            }
        }
    }
}
