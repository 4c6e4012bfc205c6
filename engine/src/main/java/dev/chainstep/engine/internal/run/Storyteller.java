package dev.chainstep.engine.internal.run;

import dev.chainstep.engine.internal.report.StepText;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.internal.json.RecordForm;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells each step in the verbose log, and objects to none. */
public record Storyteller(String system, Narrator narrator) implements Oracle {
    private static final Logger STORY = LoggerFactory.getLogger("dev.chainstep.story");

    public static boolean isListenedTo() {
        return STORY.isDebugEnabled();
    }

    @Override
    public void start(Step genesis, Objections found) {
        String config =
                Printable.fields(RecordForm.valueOf(genesis.branch().config()).asObject());
        STORY.debug("{}: a new trace with {}", system, Printable.line(config));
    }

    @Override
    public void step(Step step, Objections found) {
        STORY.debug(
                "  {}. {} {}: {}", step.number(), narrator.timeUnit(), step.timeAfter(), StepText.of(step, narrator));
        if (!(step.operation() instanceof ChainOperation)
                && step.branch().support().observes() == null) {
            narrator.tell(step).stream()
                    .flatMap(String::lines)
                    .forEach(line -> STORY.debug("      {}", Printable.line(line)));
        }
    }
}
