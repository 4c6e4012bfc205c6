package dev.chainstep.engine.internal.investigate;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.report.FailureText;
import dev.chainstep.engine.internal.run.Account;
import dev.chainstep.engine.internal.run.Deadline;
import dev.chainstep.engine.internal.run.Execution;
import dev.chainstep.engine.internal.run.ModelAudit;
import dev.chainstep.engine.internal.run.Recordings;
import dev.chainstep.engine.internal.run.ScenarioName;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.model.Value;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.report.Finding;
import dev.chainstep.properties.report.Finding.Evidence;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.JsonText;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** A failing trace, for an {@link Investigation}. */
public final class TraceReproducer<C extends Record, S> implements Reproducer<Execution<C>> {
    private static final int STEPS_SHOWN = 60;
    private static final int RECORDED_STEPS_SHOWN = 12;

    /** Does a job on a session, and gives the trace in which the SUT hung, if it did. */
    public interface Venue<C extends Record, S> {
        Optional<Execution<C>> host(Consumer<Session<C, S>> job);
    }

    private final Blueprint<C, S> suite;
    private final RunOptions options;
    private final Account account;
    private final Venue<C, S> venue;
    private final boolean looksInsideTicks;

    /** @param looksInsideTicks whether a failure gives way to an earlier one that a long tick hid */
    public TraceReproducer(
            Blueprint<C, S> suite, RunOptions options, Account account, Venue<C, S> venue, boolean looksInsideTicks) {
        this.suite = suite;
        this.options = options;
        this.account = account;
        this.venue = venue;
        this.looksInsideTicks = looksInsideTicks;
    }

    public static <C extends Record, S> Venue<C, S> onNewSut(Blueprint<C, S> suite, RunOptions options) {
        return job -> {
            Session<C, S> session = Session.of(suite, options);
            try {
                return session.watch(() -> job.accept(session));
            } finally {
                // A SUT that has just failed may well fail to close.
                NoVerdictException unused = session.tryToClose();
            }
        };
    }

    /** A failure in a file of {@code length} steps, reported as it stands. */
    public Finding asRead(Investigation.Lead<Execution<C>> lead, int length, @Nullable Path file, String place) {
        Facts facts = factsOf(lead.run());
        String remark = place + ", trace \"" + lead.name() + "\"";
        String text = render(
                lead.run(),
                length,
                remark,
                length <= STEPS_SHOWN ? STEPS_SHOWN : RECORDED_STEPS_SHOWN,
                file == null ? "" : "again:  " + again(file));
        return new Finding(
                system(),
                lead.name(),
                facts.failure(),
                lead.afterSteps(),
                length,
                length,
                false,
                remark,
                file,
                file == null ? "" : again(file),
                facts.logTail(),
                text,
                facts.evidence());
    }

    @Override
    public String system() {
        return suite.model().name();
    }

    @Override
    public Facts factsOf(Execution<C> run) {
        Evidence evidence = new Evidence(run.branch(), run.operations(), account.comparedWith());
        return new Facts(requireNonNull(run.failure()), run.operations().size(), "step", run.logTail(), evidence);
    }

    @Override
    public String fileSuffix() {
        return ".jsonl";
    }

    @Override
    public String fileText(Execution<C> run, String name) {
        Value meta = new SavedFailure(account.sut()).meta(options.seed(), requireNonNull(run.failure()));
        return Recordings.lines(suite.model(), run, ScenarioName.of(run.testCase(), name), meta)
                .map(line -> JsonText.write(line) + "\n")
                .collect(Collectors.joining());
    }

    @Override
    public Optional<Inspectable.Exhibit> exhibit(Execution<C> run, String stem) {
        return suite.subject().own() instanceof Inspectable<C> sut
                ? sut.exhibit(run.testCase().config(), run.operations(), requireNonNull(run.failure()), stem)
                : Optional.empty();
    }

    @Override
    public String again(Path file) {
        return options.replayCommand()
                .map(command -> command.apply(file))
                .orElseGet(() -> "suite.replay(Path.of(\"" + StringEscapeUtils.escapeJava(file.toString()) + "\"))");
    }

    @Override
    public String text(Execution<C> run, String remark, boolean flaky, String footer) {
        return render(run, run.operations().size(), remark, flaky ? Integer.MAX_VALUE : STEPS_SHOWN, footer);
    }

    @Override
    public void onBench(
            Execution<C> found,
            Deadline deadline,
            Consumer<Execution<C>> onOtherFailure,
            Consumer<Bench<Execution<C>>> job) {
        venue.host(session -> job.accept(new TraceBench<>(session, found, deadline, onOtherFailure, looksInsideTicks)))
                .ifPresent(hung -> {
                    onOtherFailure.accept(hung);
                    throw new NoVerdictException("the SUT hung");
                });
    }

    private String render(Execution<C> run, int length, String remark, int mostSteps, String footer) {
        Facts facts = factsOf(run);
        Set<String> defects = ModelAudit.defectsMet(suite, run);
        String matches = defects.isEmpty()
                ? ""
                : "defect: it matches " + String.join(", ", defects) + "; --known or withKnown steers round that\n";
        return new FailureText(facts.failure(), requireNonNull(facts.evidence()), suite.narrator())
                .render(
                        system(),
                        length,
                        remark,
                        mostSteps,
                        run.logTail(),
                        "SUT:    " + account.sut() + "\n" + matches + footer);
    }
}
