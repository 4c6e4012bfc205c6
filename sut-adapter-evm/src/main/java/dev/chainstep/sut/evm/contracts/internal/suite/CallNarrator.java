package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Tells a step as Solidity would write it, with its events and its revert below. */
record CallNarrator(Project project) implements Narrator {
    @Override
    public String timeUnit() {
        return "second";
    }

    @Override
    public Optional<String> arguments(Operation operation) {
        return operation instanceof Invocation call
                ? Optional.of(new Wording(project, Roster.SENDERS).arguments(call) + " by " + call.from()
                        + (call.instance() == 1 ? "" : " on " + call.to()))
                : Optional.empty();
    }

    @Override
    public boolean tellsEveryStep() {
        return true;
    }

    @Override
    public Optional<String> tell(Step step) {
        List<String> lines = new ArrayList<>();
        if (step.operation() instanceof Invocation call) {
            lines.addAll(new Wording(project, Roster.SENDERS).callback(call));
        }
        Value events = step.after(AbiSut.EVENTS);
        Value error = step.after(AbiSut.ERROR);
        Value place = step.after(AbiSut.PLACE);
        if (events != null) {
            events.asList().forEach(event -> lines.add("emit " + event));
        }
        if (error != null) {
            lines.add("reverted with " + error + (place == null ? "" : " at " + place));
        }
        return lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
    }
}
