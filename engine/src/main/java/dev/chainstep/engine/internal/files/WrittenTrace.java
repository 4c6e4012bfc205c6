package dev.chainstep.engine.internal.files;

import dev.chainstep.engine.internal.investigate.Investigation;
import dev.chainstep.engine.internal.investigate.Results;
import dev.chainstep.engine.internal.investigate.TraceReproducer;
import dev.chainstep.engine.internal.run.Account;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.RunMode;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Coverage;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.NoVerdictException;
import java.util.List;

/** Replays a trace that is written in a test, as one in a file is. */
public final class WrittenTrace {
    private WrittenTrace() {}

    /** On the caller's thread and with no time limit, since it is likely to be run in a debugger. */
    public static <C extends Record, S> SystemResult replay(
            Blueprint<C, S> suite, String name, TestCase<C> testCase, RunOptions options) {
        Session<C, S> session = Session.of(suite, options);
        Coverage coverage = new Coverage();
        Execution<C> run;
        Account account;
        NoVerdictException closing;
        try {
            run = session.run(testCase, RunMode.REPLAY);
            session.count(run, coverage);
            account = session.account();
        } finally {
            closing = session.tryToClose();
        }
        Results results = new Results(suite, options, coverage, account);
        if (run.failure() == null) {
            return results.ofFiles(
                    List.of(),
                    run.unfit() == null
                            ? closing
                            : new NoVerdictException(run.unfit().why()));
        }
        Finding finding = new TraceReproducer<>(
                        suite, options, account, TraceReproducer.onNewSut(suite, options), false)
                .asRead(
                        new Investigation.Lead<>(run, name, coverage.steps()),
                        run.operations().size(),
                        null,
                        "as written");
        return results.ofFiles(List.of(finding), null);
    }
}
