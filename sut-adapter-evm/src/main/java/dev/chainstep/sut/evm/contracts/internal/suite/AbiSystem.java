package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.engine.internal.world.Explorable;
import dev.chainstep.engine.internal.world.Stage;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.model.internal.schema.DescribedModel;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.model.internal.schema.Schemas;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.NoModel;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Check.Breach;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Mine;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Views;
import dev.chainstep.sut.evm.contracts.internal.chain.Wait;
import dev.chainstep.sut.evm.contracts.internal.world.BlindCalls;
import dev.chainstep.sut.evm.contracts.internal.world.ContractWorld;
import dev.chainstep.sut.evm.contracts.internal.world.Deployer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A system with no model, whose operations come from the ABI, and which is explored on the embedded EVM. */
public final class AbiSystem extends NoModel<Deployment> implements DescribedModel, Explorable<Deployment> {
    /** The world is the SUT, so a trace that is sent shows nothing that exploring has not. */
    private static final int EFFORT = 200;

    private static final Requirement ASSERTIONS = Requirement.named(
                    "assertions", "No assert fails, and every invariant holds between any two calls.")
            .atStart(AbiSystem::demandNothingBroken)
            .always(AbiSystem::demandNothingBroken);

    private final Scope scope;
    private final Tally tally;
    private final Deployer deployer;

    private AbiSystem(Scope scope, Tally tally) {
        super(scope.project().main().name(), Deployment.class, List.of(Wait.class, Mine.class));
        this.scope = scope;
        this.tally = tally;
        deployer = new Deployer(scope);
    }

    public static Suite<Deployment, Step> suite(Scope scope) {
        Project project = scope.project();
        Project reference = scope.reference();
        Tally tally = new Tally(project);
        AbiSystem system = new AbiSystem(scope, tally);
        BlindCalls blind = new BlindCalls(scope, system.deployer);
        Suite<Deployment, Step> suite = Suite.of(system, blind::config)
                .withAction("call", (step, draw) -> blind.step(step.config(Deployment.class), draw))
                .withRequirements(ASSERTIONS)
                .withNarrator(new CallNarrator(project))
                .withShortcuts(new Rebinding(project))
                .withSut(new ContractFactory<>(project, tally, own -> new AbiSut(project, scope, own)) {
                    @Override
                    protected List<String> gaps() {
                        return new Doubts(scope, tally).gaps();
                    }

                    @Override
                    protected Optional<String> doubt() {
                        return new Doubts(scope, tally).whyNothingIsProved();
                    }
                });
        return reference == null
                ? suite
                : suite.withReference(new ContractFactory<>(
                        reference, new Tally(reference), own -> new AbiSut(reference, scope, own)));
    }

    private static void demandNothingBroken(Step step, Check check) {
        Value broken = step.after(AbiSut.BROKEN);
        if (broken == null) {
            check.that(true, String::new);
            return;
        }
        for (Value each : broken.asList()) {
            check.fail(new Breach(
                    each.field("property").asText(),
                    each.field("statement").asText(),
                    each.field("message").asText()));
        }
    }

    @Override
    public List<Schema.Product> operationSchemas() {
        return Stream.concat(
                        scope.project().operations().stream().map(Endpoint::schema),
                        operations().stream().map(Schemas::ofRecord))
                .toList();
    }

    /** A view that differs is one failure, whatever its arguments. */
    @Override
    public View<Step> view() {
        View<Step> all = View.all();
        for (String pattern : Views.patternsOf(scope)) {
            all = View.all(all, View.key(pattern, step -> null));
        }
        return all;
    }

    @Override
    public Schema.Product configSchema() {
        return scope.project().deploymentSchema();
    }

    @Override
    public Stage<Deployment, ?> stage(Blueprint<Deployment, ?> suite) {
        return new ContractWorld(
                scope, tally, deployer, config -> suite.configs().pins().applyTo(config, Deployment.class));
    }

    @Override
    public int effort() {
        return EFFORT;
    }
}
