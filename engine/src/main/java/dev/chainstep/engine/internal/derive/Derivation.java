package dev.chainstep.engine.internal.derive;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.SteeredDraw;
import dev.chainstep.model.Model;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.RunOptions.Actions;
import dev.chainstep.properties.Scenario;
import dev.chainstep.sut.BadInputException;
import io.vavr.collection.Vector;
import java.util.List;

/** Gives a suite the Actions and the configs that nobody wrote. */
public final class Derivation {
    private static final int CONFIG_TRIES = 1000;

    /** Finding out what constructors take costs milliseconds. */
    private static final LoadingCache<Schema.Product, Generator> CONFIGS = CacheBuilder.newBuilder()
            .maximumSize(64)
            .build(CacheLoader.from(config -> new Generators(List.of(), true).of(config)));

    private static final LoadingCache<List<Schema.Product>, List<Generator>> OPERATIONS = CacheBuilder.newBuilder()
            .maximumSize(64)
            .build(CacheLoader.from(
                    all -> all.stream().map(new Generators(all, false)::of).toList()));

    private Derivation() {}

    /** The suite with the Actions that the options ask for. */
    public static <C extends Record, S> Blueprint<C, S> applyTo(Blueprint<C, S> suite, RunOptions options) {
        Blueprint.Generation<S> written = suite.generation();
        Actions source = options.actions()
                .orElse(
                        written.actions().isEmpty() && written.scenarios().isEmpty()
                                ? Actions.DERIVED
                                : Actions.WRITTEN);
        if (source == Actions.WRITTEN) {
            return suite;
        }
        Schemas.check(suite.model());
        // An opening may be all that a user wrote, and is then meant for derived Actions.
        boolean alone = options.actions().isPresent()
                && source == Actions.DERIVED
                && !written.actions().isEmpty();
        Vector<String> dropped = alone ? written.scenarios().map(Scenario::name) : Vector.empty();
        Vector<WeightedAction<S>> kept = alone ? Vector.empty() : written.actions();
        Blueprint.Judging judging = suite.judging();
        return new Blueprint<>(
                suite.model(),
                suite.configs(),
                new Blueprint.Generation<>(
                        alone ? flow -> {} : written.opening(),
                        kept.appendAll(actionsOf(suite.model(), kept)),
                        alone ? Vector.empty() : written.scenarios(),
                        written.steps(),
                        written.weather(),
                        written.swarm()),
                new Blueprint.Judging(
                        judging.requirements(),
                        judging.secondRuns(),
                        judging.labels(),
                        judging.demanded().removeAll(dropped),
                        judging.modelProperty(),
                        judging.comparesWithModel()),
                suite.defects(),
                suite.subject(),
                suite.shortcuts(),
                suite.narrator(),
                suite.blocks());
    }

    public static <C extends Record> C configOf(Model<C, ?> model, Draw draw) {
        Generator generator = CONFIGS.getUnchecked(Schemas.configOf(model));
        Choices choices = SteeredDraw.choicesOf(draw);
        for (int tried = 1; ; tried++) {
            try {
                return model.configType().cast(generator.make(choices));
            } catch (IllegalArgumentException refused) {
                if (tried == CONFIG_TRIES) {
                    throw new BadInputException(
                            "no config of " + model.name() + " can be derived (" + refused.getMessage()
                                    + "); give the suite one, or a generator",
                            refused);
                }
            }
        }
    }

    /** One for each operation. Beside written ones, they take about a third of the steps. */
    private static <S> List<WeightedAction<S>> actionsOf(Model<?, S> model, Vector<WeightedAction<S>> written) {
        List<Schema.Product> schemas = Schemas.operationsOf(model).values().asList();
        List<Generator> generators = OPERATIONS.getUnchecked(schemas);
        int weight =
                Math.max(1, written.map(WeightedAction::weight).sum().intValue() / (2 * Math.max(1, schemas.size())));
        return Vector.range(0, schemas.size())
                .map(i -> new DerivedAction<S>(schemas.get(i), generators.get(i)).weighing(weight))
                .asJava();
    }
}
