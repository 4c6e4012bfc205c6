package dev.chainstep.properties;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static dev.chainstep.sut.Names.find;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.engine.internal.pins.Pins;
import dev.chainstep.model.Amended;
import dev.chainstep.model.AmendedModel;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint.Engine;
import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw.Setting;
import dev.chainstep.properties.invariant.Label;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.simulator.Weather;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.SutFactory;
import io.vavr.collection.Vector;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import org.jspecify.annotations.Nullable;

/**
 * A model, a SUT, and all that generates and judges their traces. It is an immutable value: each {@code with} method
 * returns a new suite. Run it with {@link #check()}, as {@link #chains()} in a jqwik property, or from the command line
 * through a {@link SystemProvider}.
 */
public final class Suite<C extends Record, S> {
    private final Draft<C, S> parts;

    private Suite(Draft<C, S> parts) {
        this.parts = parts;
    }

    /** A suite whose configs are derived from their record, as its Actions are while it has none. */
    public static <C extends Record, S> Suite<C, S> of(Model<C, S> model) {
        return of(model, draw -> Engine.INSTANCE.deriveConfig(model, draw));
    }

    /** A suite that draws a config for each trace, and shrinks it with a failure. The model may be a {@link NoModel}. */
    public static <C extends Record, S> Suite<C, S> of(Model<C, S> model, Function<Draw, C> configs) {
        checkState(
                Function.class.isAssignableFrom(com.google.common.base.Function.class),
                "Chainstep cannot run on Guava's Android flavour, which another dependency brings."
                        + " Declare chainstep-properties before that one, or exclude its Guava");
        return new Suite<>(new Draft<>(model, configs));
    }

    /** A suite with one config, which is never shrunk. */
    public static <C extends Record, S> Suite<C, S> ofConfig(Model<C, S> model, C config) {
        return of(model, draw -> config).withConfig(config);
    }

    /** A suite with no model, and one config. Each operation is a record, or a sealed interface of records. */
    @SafeVarargs
    @SuppressWarnings("unchecked") // A record's class is final.
    public static <C extends Record> Suite<C, Step> ofOperations(
            String name, C config, Class<? extends Operation>... operations) {
        return ofConfig(new NoModel<>(name, (Class<C>) config.getClass(), List.of(operations)), config);
    }

    public String name() {
        return parts.model.name();
    }

    public Model<C, S> model() {
        return parts.model;
    }

    public Narrator narrator() {
        return parts.narrator;
    }

    // What is generated

    public Suite<C, S> withConfigs(Function<Draw, C> configs) {
        return with(copy -> {
            copy.configs = configs;
            copy.fixedConfig = false;
        });
    }

    public Suite<C, S> withConfig(C config) {
        return withConfigs(draw -> config).with(copy -> copy.fixedConfig = true);
    }

    /** Declares set-up choices, which generators read with {@link Draw#setting}. */
    public Suite<C, S> withSettings(Setting... settings) {
        return with(copy -> copy.pins = Vector.of(settings)
                .foldLeft(copy.pins, (pins, setting) -> pins.declare(setting.name(), setting.values())));
    }

    /** Pins a config field, such as {@code params.protocol}, or narrows a setting, as {@code --set} does. */
    public Suite<C, S> set(String name, String value) {
        return with(copy -> copy.pins = copy.pins.pin(name, value, copy.model));
    }

    /** What {@link #set} takes: the settings, and the config's top-level fields. */
    public List<String> settableNames() {
        return parts.pins.names(parts.model);
    }

    /** Steps that begin every trace. They shrink like any others. */
    public Suite<C, S> withOpening(Consumer<Flow<S>> opening) {
        return with(copy -> copy.opening = opening);
    }

    /** Adds an Action with weight 10, or replaces the one of the same name. Any jqwik action will do. Anonymous Actions,
     * and instances of one class that it does not name itself, are all kept, and numbered: {@code Pay}, {@code Pay#2}. */
    public Suite<C, S> withAction(Action<Lockstep<S>> action) {
        return withAction(WeightedAction.DEFAULT_WEIGHT, action);
    }

    /** Adds an Action that is always enabled, or replaces the one of the same name. */
    public Suite<C, S> withAction(String name, BiFunction<S, Draw, Operation> generator) {
        return withAction(LockstepAction.of(name, generator));
    }

    public Suite<C, S> withAction(int weight, Action<Lockstep<S>> action) {
        WeightedAction<S> added = WeightedAction.of(weight, action);
        return with(copy -> {
            Vector<WeightedAction<S>> kept = copy.actions.filter(other -> !added.replaces(other));
            copy.actions =
                    kept.append(added.apartFrom(kept.map(WeightedAction::name).asJava()));
            if (action instanceof NewOperationAction<S, ?> bringing) {
                copy.model = bringing.addTo(copy.model);
            }
        });
    }

    public Suite<C, S> withWeight(String action, int weight) {
        WeightedAction<S> named = find("Action", action, parts.actions, WeightedAction::name);
        return with(copy -> copy.actions = copy.actions.replace(named, named.withWeight(weight)));
    }

    public Suite<C, S> withoutAction(String action) {
        WeightedAction<S> named = find("Action", action, parts.actions, WeightedAction::name);
        return with(copy -> copy.actions = copy.actions.remove(named));
    }

    public List<String> actionNames() {
        return parts.actions.map(WeightedAction::name).asJava();
    }

    public Suite<C, S> withScenario(Scenario<S> scenario) {
        return with(copy -> copy.scenarios = copy.scenarios.append(scenario));
    }

    /** Every trace runs this scenario. */
    public Suite<C, S> onlyScenario(String name) {
        Scenario<S> scenario = find("scenario", name, parts.scenarios, Scenario::name);
        return with(copy -> copy.scenarios = Vector.of(scenario.takingOneTraceIn(1)));
    }

    /** How many random steps a trace has, after the opening. By default most have 200, and some five times as many. */
    public Suite<C, S> withSteps(int steps) {
        checkArgument(steps >= 0, "steps must be 0 or more");
        return with(copy -> copy.steps = OptionalInt.of(steps));
    }

    /** The trouble that the chain makes; by default a mempool, forks within the window, and restarts. */
    public Suite<C, S> withWeather(UnaryOperator<Weather> change) {
        return with(copy -> copy.weather = change.apply(copy.weather));
    }

    /** Whether each trace gets its own random subset of the Actions, with its own weights; on by default. */
    public Suite<C, S> withSwarm(boolean on) {
        return with(copy -> copy.swarm = on);
    }

    /**
     * Sends the SUT a tree of blocks, with the system's operations inside them. One that says that it follows blocks
     * needs no such call. Any other must be able to roll back, and gets a rollback for each fork.
     */
    public Suite<C, S> withBlocks() {
        return withBlocks(rules -> rules);
    }

    /** Like {@link #withBlocks()}, and tells the model about heights, the window and pending transactions. */
    public Suite<C, S> withBlocks(UnaryOperator<BlockRules<C, S>> change) {
        return with(copy -> copy.blocks = change.apply(Objects.requireNonNullElse(copy.blocks, BlockRules.none())));
    }

    // What is judged

    /** Adds requirements. When a step breaks several, the one added first names the failure. */
    public Suite<C, S> withRequirements(Requirement... requirements) {
        return withRequirements(List.of(requirements));
    }

    public Suite<C, S> withRequirements(List<Requirement> requirements) {
        return with(copy -> copy.requirements = copy.requirements.appendAll(requirements));
    }

    public Suite<C, S> withSecondRuns(SecondRun... properties) {
        return with(copy -> copy.secondRuns = copy.secondRuns.appendAll(List.of(properties)));
    }

    /**
     * Drops a requirement, a second-run property or a scenario. A model that rolls back or restarts demands C1 or C2 by
     * itself, so without one of those, a suite that compares with its model sends no such step.
     */
    public Suite<C, S> withoutProperty(String id) {
        find("property", id, parts().statements().keySet(), Function.identity());
        return with(copy -> {
            copy.requirements =
                    copy.requirements.filter(requirement -> !requirement.id().equals(id));
            copy.secondRuns = copy.secondRuns.filter(property -> !property.id().equals(id));
            copy.scenarios = copy.scenarios.filter(scenario -> !scenario.name().equals(id));
            copy.compare &= !copy.modelProperty.equals(id);
        });
    }

    public Suite<C, S> withLabels(Label... labels) {
        return with(copy -> copy.labels = copy.labels.appendAll(List.of(labels)));
    }

    /** A run in which one of these properties or labels never fired gives no verdict. */
    public Suite<C, S> demanding(String... ids) {
        Iterable<String> known = Iterables.concat(parts().statements().keySet(), parts.labels.map(Label::name));
        return with(copy -> copy.demanded = copy.demanded.appendAll(
                Vector.of(ids).map(id -> find("property or label", id, known, Function.identity()))));
    }

    public Suite<C, S> demandingEveryProperty() {
        return demanding(parts().statements().keySet().toArray(String[]::new));
    }

    /** The id under which a difference from the model is reported; {@code model} by default. */
    public Suite<C, S> withModelProperty(String id) {
        return with(copy -> copy.modelProperty = id);
    }

    /** Lets the requirements alone judge. The model still steers the Actions. */
    public Suite<C, S> withoutModelComparison() {
        return with(copy -> copy.compare = false);
    }

    /** Offers a defect to {@link #withKnown(String)} and {@code --known}. */
    public Suite<C, S> withDefect(KnownDefect<S> defect) {
        return with(copy -> copy.defects = copy.defects.append(defect));
    }

    /** Steers clear of a defect that the system offers. */
    public Suite<C, S> withKnown(String name) {
        KnownDefect<S> defect = find("known defect", name, parts.defects, KnownDefect::name);
        return with(copy -> copy.known = copy.known.append(defect));
    }

    /** Steers clear of a defect: no operation is sent for which the condition holds. */
    public Suite<C, S> withKnown(String name, BiPredicate<S, Operation> isMetBy) {
        return withDefect(new KnownDefect<>(name, isMetBy)).withKnown(name);
    }

    /** Gives the shrinker candidates that it cannot find by dropping steps and lowering values. */
    public Suite<C, S> withShortcuts(Shortcuts<C> shortcuts) {
        return with(copy -> copy.shortcuts = shortcuts);
    }

    public Suite<C, S> withNarrator(Narrator narrator) {
        return with(copy -> copy.narrator = narrator);
    }

    /** A system that derives from this one, with this suite's Actions and properties. */
    public <X> Suite<C, Amended<S, X>> amend(AmendedModel<C, S, X> model) {
        checkState(parts.blocks == null, "call withBlocks after amend");
        Draft<C, Amended<S, X>> amended = parts.copyFor(model);
        amended.actions = parts.actions.map(action -> action.through(Amended::base));
        amended.opening = flow -> parts.opening.accept(flow.through(Amended::base));
        amended.scenarios = parts.scenarios.map(scenario -> scenario.through(Amended::base));
        amended.defects = parts.defects.map(defect -> defect.through(Amended::base));
        amended.known = parts.known.map(defect -> defect.through(Amended::base));
        return new Suite<>(amended);
    }

    // What is tested

    /** The default SUT, whose faults {@link #withFaults} and {@code --fault} switch on. */
    public Suite<C, S> withBuiltinNode(BuiltinNode<C> node) {
        return with(copy -> copy.node = node);
    }

    public List<BuiltinNode.SeededFault> faults() {
        return parts.node == null ? List.of() : parts.node.faults();
    }

    /** Tests the built-in node with these faults on. A suite with a SUT of its own needs {@link #withBuiltinSut} first. */
    public Suite<C, S> withFaults(String... names) {
        Vector<String> faults = Vector.of(names)
                .map(name -> find("fault", name, faults(), BuiltinNode.SeededFault::name)
                        .name());
        if (parts.sut != null && faults.nonEmpty()) {
            throw new BadInputException("faults are for the built-in node, and " + name()
                    + " has a SUT of its own; ask for the node with --sut builtin or withBuiltinSut()");
        }
        return with(copy -> copy.faults = faults);
    }

    /** Tests the built-in node, if there is one, even with a failure that another SUT showed. */
    public Suite<C, S> withBuiltinSut() {
        return with(copy -> {
            copy.sut = copy.node == null ? copy.sut : null;
            copy.sutIsChosen = true;
        });
    }

    /** Tests this SUT, as in {@code withSut(MyAdapter::new)}. See also {@link SutFactory#ofIsolated}. */
    public Suite<C, S> withSut(SutFactory<C> sut) {
        return with(copy -> {
            copy.sut = sut;
            copy.sutIsChosen = true;
        });
    }

    /** Compares the SUT with a second implementation, or the last release, instead of the model. */
    public Suite<C, S> withReference(SutFactory<C> reference) {
        return withoutModelComparison().with(copy -> copy.reference = reference);
    }

    // Running it

    /** Runs 1,000 traces from a random seed; see {@link #check(RunOptions)}. */
    @CanIgnoreReturnValue
    public SystemResult check() {
        return check(RunOptions.defaults());
    }

    /**
     * Searches for a failure, from any test framework.
     *
     * @throws AssertionError with the shrunk failure's report
     * @throws NoVerdictException if the run proves nothing
     */
    @CanIgnoreReturnValue
    public SystemResult check(RunOptions options) {
        return Engine.INSTANCE.demandPass(parts.narrator, run(options), options);
    }

    /** Like {@link #check(RunOptions)}, but returns failures instead of throwing them. */
    public SystemResult run(RunOptions options) {
        return Engine.INSTANCE.search(parts(), options);
    }

    /** Replays a trace file, or all those in a folder, as regression tests; throws as {@link #check} does. */
    @CanIgnoreReturnValue
    public SystemResult replay(Path fileOrFolder) {
        RunOptions options = RunOptions.defaults();
        return Engine.INSTANCE.demandPass(parts.narrator, judge(FileJob.REPLAY, fileOrFolder, options), options);
    }

    /** Replays a trace that is written out in a test, on this thread; throws as {@link #check} does. */
    @CanIgnoreReturnValue
    public SystemResult replay(String name, C config, Operation... steps) {
        RunOptions options = RunOptions.defaults();
        return Engine.INSTANCE.demandPass(
                parts.narrator, Engine.INSTANCE.replay(parts(), name, config, List.of(steps), options), options);
    }

    /** Checks, replays or shrinks a trace file, or all those in a folder, and returns failures instead of throwing. */
    public SystemResult judge(FileJob job, Path fileOrFolder, RunOptions options) {
        return Engine.INSTANCE.judge(job, fileOrFolder, this, options);
    }

    /** Chains for a jqwik {@code @Property}. Each is one trace, and its {@code run()} shrinks and reports a failure. */
    public Arbitrary<ActionChain<Lockstep<S>>> chains() {
        return chains(RunOptions.defaults());
    }

    /** Of the options, the output folder, the longest trace and the time limits apply; jqwik decides the rest. */
    public Arbitrary<ActionChain<Lockstep<S>>> chains(RunOptions options) {
        return Engine.INSTANCE.chains(parts(), options);
    }

    /** A lockstep on a new SUT, for a plain {@code ActionChain.startWith} or a test by hand. The SUT is never closed. */
    public Lockstep<S> start(C config) {
        return Engine.INSTANCE.start(parts(), config);
    }

    /** For the engine and the command line; not part of the stable API. */
    public Blueprint<C, S> parts() {
        return new Blueprint<>(
                parts.model,
                new Blueprint.Configs<>(parts.configs, parts.fixedConfig, parts.pins),
                new Blueprint.Generation<>(
                        parts.opening, parts.actions, parts.scenarios, parts.steps, parts.weather, parts.swarm),
                new Blueprint.Judging(
                        parts.requirements,
                        parts.secondRuns,
                        parts.labels,
                        parts.demanded,
                        parts.modelProperty,
                        parts.compare),
                new Blueprint.Defects<>(parts.defects, parts.known),
                new Blueprint.Subject<>(parts.sut, parts.node, parts.faults, parts.sutIsChosen, parts.reference),
                parts.shortcuts,
                parts.narrator,
                parts.blocks);
    }

    private Suite<C, S> with(Consumer<Draft<C, S>> change) {
        Draft<C, S> copy = parts.copyFor(parts.model);
        change.accept(copy);
        return new Suite<>(copy);
    }

    /** A suite's own copy of its parts, which changes only before the suite is made. */
    private static final class Draft<C extends Record, S> implements Cloneable {
        Model<C, S> model;
        Function<Draw, C> configs;
        boolean fixedConfig;
        Pins pins = Pins.NONE;
        Consumer<Flow<S>> opening = flow -> {};
        Vector<WeightedAction<S>> actions = Vector.empty();
        Vector<Scenario<S>> scenarios = Vector.empty();
        OptionalInt steps = OptionalInt.empty();
        Weather weather = Weather.DEFAULT;
        boolean swarm = true;
        Vector<Requirement> requirements = Vector.empty();
        Vector<SecondRun> secondRuns = Vector.of(SecondRun.ROLLBACK, SecondRun.RESTART);
        Vector<Label> labels = Vector.empty();
        Vector<String> demanded = Vector.empty();
        String modelProperty = "model";
        boolean compare;
        Vector<KnownDefect<S>> defects = Vector.empty();
        Vector<KnownDefect<S>> known = Vector.empty();

        @Nullable
        SutFactory<C> sut;

        @Nullable
        BuiltinNode<C> node;

        Vector<String> faults = Vector.empty();
        boolean sutIsChosen;

        @Nullable
        SutFactory<C> reference;

        Shortcuts<C> shortcuts = new Shortcuts<>() {};
        Narrator narrator = Narrator.SILENT;

        @Nullable
        BlockRules<C, S> blocks;

        Draft(Model<C, S> model, Function<Draw, C> configs) {
            this.model = model;
            this.configs = configs;
            compare = !(model instanceof NoModel);
        }

        /** For a model with another state, the caller replaces the parts that read it. */
        @SuppressWarnings("unchecked")
        <T> Draft<C, T> copyFor(Model<C, T> other) {
            try {
                Draft<C, T> copy = (Draft<C, T>) clone();
                copy.model = other;
                return copy;
            } catch (CloneNotSupportedException impossible) {
                throw new LinkageError("a draft is cloneable", impossible);
            }
        }
    }
}
