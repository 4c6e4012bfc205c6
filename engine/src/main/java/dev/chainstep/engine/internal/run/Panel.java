package dev.chainstep.engine.internal.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.chainstep.engine.internal.watch.Watchdog;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.View;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Checker;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.internal.json.OperationForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which oracles judge a suite's traces, and starts each trace with them. */
final class Panel<C extends Record, S> {
    /** A trace that has started. */
    record Sitting<S>(Run run, @Nullable ModelOracle<S> model, Support sendable) {}

    private final Blueprint<C, S> suite;
    private final SutDriver<C> sut;
    private final @Nullable RecordedSut<C> golden;
    private final @Nullable SutDriver<C> reference;
    private final ReferenceOracle.Kind referenceKind;
    private final View<S> view;
    private final Comparison ofModel;
    private final Comparison ofSut;
    private final @Nullable Breach modelProperty;
    private final boolean usesRefs;
    private final Gaps gaps;
    private final Set<String> actions;

    /** A model that rolls back or restarts would demand C1 or C2 by itself. */
    private final Set<String> droppedActions;

    private final Map<Support, Checker> checkers = new HashMap<>();
    private Branch.@Nullable Writer latest;

    /** With a {@code golden} recording, nothing else has a say. */
    Panel(Blueprint<C, S> suite, SutDriver<C> sut, Watchdog watchdog, @Nullable RecordedSut<C> golden) {
        this.suite = suite;
        this.sut = sut;
        this.golden = golden;
        Schemas.check(suite.model());
        SutFactory<C> other = golden != null ? () -> golden : suite.subject().reference();
        reference = other == null ? null : new SutDriver<>(other, watchdog, true);
        referenceKind = golden != null ? ReferenceOracle.Kind.RECORDING : ReferenceOracle.Kind.REFERENCE;
        view = suite.model().view();
        ofModel = new Comparison(view.patterns(), Comparison.Strictness.OF_MODEL);
        ofSut = new Comparison(view.patterns(), Comparison.Strictness.OF_SUT);
        String id = suite.judging().modelProperty();
        modelProperty = golden == null && suite.judging().comparesWithModel()
                ? new Breach(id, requireNonNull(suite.statements().get(id)), "")
                : null;
        usesRefs = !suite.sendsBlocks() && Bindings.areUsedBy(suite.model());
        actions = new OperationForm(suite.model()).schemas().keySet();
        gaps = new Gaps(
                suite, new OperationForm(suite.model().carried()).schemas().keySet());
        droppedActions = Stream.of(new ChainOperation.Rollback(0), new ChainOperation.Restart())
                .filter(chain -> modelProperty != null && !demands(ChainOracle.propertyOf(chain)))
                .map(Operation::nameOf)
                .collect(Collectors.toSet());
    }

    Sitting<S> convene(C config, RunMode mode, TraceNotes notes) {
        noteKeysOfLatestTrace();
        Observation first = sut.start(config);
        if (!suite.sendsBlocks() && (sut.support().follows() != null || suite.blocks() != null)) {
            throw NeedsBlocks.refusal(sut.support());
        }
        Branch.Writer writer = writerFor(config, sut, first);
        latest = writer;
        List<Oracle> oracles = new ArrayList<>();
        if (mode.isTold()) {
            oracles.add(new Storyteller(suite.model().name(), suite.narrator()));
        }
        if (golden == null) {
            oracles.add(new ChainOracle(writer, ofSut, this::demands));
        } else {
            golden.startLike(first);
        }
        ModelOracle<S> model = golden == null && suite.hasModel()
                ? new ModelOracle<>(new ModelTrack<>(suite.model(), config), view, ofModel, writer, modelProperty)
                : null;
        if (!sut.isRecording()) {
            oracles.add(new WholeOracle(sut, writer, ofSut, modelProperty));
        }
        if (model != null) {
            oracles.add(model);
        }
        if (reference != null) {
            Branch.Writer theirs = writerFor(config, reference, reference.start(config));
            oracles.add(new ReferenceOracle(referenceKind, reference, theirs, asSentOn(theirs), view.patterns()));
        }
        if (golden == null) {
            Checker checker = checkers.computeIfAbsent(
                    sut.support(),
                    support -> new Checker(
                            suite.judging().requirements(), suite.judging().labels(), support));
            IntPredicate mayHarm = step -> notes.isDeepFork(step) && !suite.hasDeepForks();
            oracles.add(new RequirementsOracle(suite.model().name(), checker, writer, mayHarm, mode.isTold()));
        }
        Support sendable = sendable(mode);
        gaps.note(sut.support(), sendable, mode.source() == RunMode.Source.GENERATED);
        int window = usesRefs || mode.isTold() ? 1 : sut.window(mode.batch());
        return new Sitting<>(new Run(sut, writer, oracles, mode.scrutiny(), asSentOn(writer), window), model, sendable);
    }

    Run startSecondRun(Record changed, Oracle firstRun) {
        C config = suite.model().configType().cast(changed);
        Branch.Writer writer = writerFor(config, sut, sut.start(config));
        return new Run(sut, writer, List.of(firstRun), RunMode.Scrutiny.CHANGES, asSentOn(writer), sut.window(1));
    }

    /** Those that are due. Where nothing else compares what follows a chain action, C1 and C2 are for every trace. */
    List<SecondRun> secondRuns(RunMode mode) {
        boolean unaided = modelProperty == null && reference == null && mode.source() == RunMode.Source.GENERATED;
        Predicate<SecondRun> due = mode.secondRuns()
                .or(property -> unaided && (property == SecondRun.ROLLBACK || property == SecondRun.RESTART));
        return suite.judging()
                .secondRuns()
                .filter(property -> golden == null && due.test(property) && applies(property.id()))
                .asJava();
    }

    boolean usesRefs() {
        return usesRefs;
    }

    Comparison ofSut() {
        return ofSut;
    }

    Account account() {
        noteKeysOfLatestTrace();
        Map<String, String> properties =
                new LinkedHashMap<>(golden == null ? Maps.filterKeys(suite.statements(), this::applies) : Map.of());
        Set<String> sentences = new LinkedHashSet<>(gaps.sentences());
        sentences.addAll(sut.notes());
        if (reference != null) {
            properties.put(referenceKind.property.property(), referenceKind.property.statement());
        }
        if (golden != null) {
            sentences.add("compared with the recording alone: the model and the requirements had no say");
        } else if (!suite.hasModel()) {
            sentences.add(
                    reference == null
                            ? "there is no model: outcomes and keys are judged only by the requirements"
                            : "there is no model");
        } else if (modelProperty == null) {
            sentences.add("the comparison with the model is switched off");
        }
        return identity()
                .plus(new Account(
                        "", "", properties, Sets.filter(actions, sut.support()::takes), sentences, gaps.mistyped()));
    }

    Account identity() {
        return new Account(
                sut.name(),
                reference != null ? referenceKind.word() : modelProperty != null ? "model" : "",
                Map.of(),
                Set.of(),
                Set.of(),
                Set.of());
    }

    void close() {
        try {
            sut.close();
        } finally {
            if (reference != null) {
                reference.close();
            }
        }
    }

    private Support sendable(RunMode mode) {
        Predicate<String> unjudgeable = action ->
                (reference != null && golden == null && !reference.support().takes(action))
                        || (mode.source() == RunMode.Source.GENERATED && droppedActions.contains(action));
        Support own = sut.support();
        return actions.stream().noneMatch(unjudgeable)
                ? own
                : own.taking(actions.stream()
                        .filter(unjudgeable.negate().and(own::takes))
                        .toArray(String[]::new));
    }

    private boolean demands(SecondRun property) {
        return suite.judging().secondRuns().exists(each -> each.id().equals(property.id()));
    }

    private boolean applies(String property) {
        return property.equals(SecondRun.ROLLBACK.id())
                ? sut.support().rollback()
                : !property.equals(SecondRun.RESTART.id()) || sut.support().restart();
    }

    private void noteKeysOfLatestTrace() {
        if (latest != null) {
            gaps.noteKeys(latest.patternsAsked(), latest.branch());
        }
    }

    private Branch.Writer writerFor(C config, SutDriver<C> driver, Observation first) {
        return new Branch.Writer(config, driver.support(), suite.model().startTime(config), first);
    }

    private UnaryOperator<Operation> asSentOn(Branch.Writer writer) {
        return usesRefs ? Bindings.on(writer.branch()) : UnaryOperator.identity();
    }
}
