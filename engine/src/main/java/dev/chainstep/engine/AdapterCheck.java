package dev.chainstep.engine;

import dev.chainstep.engine.internal.adapter.Checklist;
import dev.chainstep.engine.internal.adapter.Examiner;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.sut.NoVerdictException;

/**
 * How an adapter in another process follows the process protocol.
 *
 * @param text each rule, what it answered wrongly, and what it leaves out
 */
public record AdapterCheck(boolean passed, String text) {
    /**
     * @param options the seed, the budget and the step timeout of the search whose requests it is sent
     * @throws NoVerdictException if the command cannot be started, or declines every config
     */
    public static AdapterCheck of(Suite<?, ?> suite, String command, RunOptions options) {
        Checklist checklist = new Examiner<>(suite, command, options).examine();
        return new AdapterCheck(checklist.passed(), checklist.toString());
    }
}
