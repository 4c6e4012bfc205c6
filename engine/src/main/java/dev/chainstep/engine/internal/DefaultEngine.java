package dev.chainstep.engine.internal;

import com.google.auto.service.AutoService;
import dev.chainstep.engine.internal.blocks.Followers;
import dev.chainstep.engine.internal.derive.Derivation;
import dev.chainstep.engine.internal.files.FileJudges;
import dev.chainstep.engine.internal.files.WrittenTrace;
import dev.chainstep.engine.internal.report.Verdicts;
import dev.chainstep.engine.internal.run.NeedsBlocks;
import dev.chainstep.engine.internal.run.ScenarioName;
import dev.chainstep.engine.internal.run.Session;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.engine.internal.search.LockstepChain;
import dev.chainstep.engine.internal.search.Search;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Blueprint.Engine;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.FileJob;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.report.SystemResult;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.ActionChain;

/** The one {@link Engine}. */
@AutoService(Engine.class)
public final class DefaultEngine implements Engine {
    @Override
    public <C extends Record, S> SystemResult search(Blueprint<C, S> suite, RunOptions options) {
        return asItsSutNeeds(Derivation.applyTo(suite, options), each -> new Search<>(each, options).run());
    }

    @Override
    public SystemResult judge(FileJob job, Path fileOrFolder, Suite<?, ?> suite, RunOptions options) {
        Function<String, Suite<?, ?>> itself = system -> Names.find("system", system, List.of(suite), Suite::name);
        List<SystemResult> results = FileJudges.run(job, List.of(fileOrFolder), itself, options);
        return results.stream().filter(result -> !result.passed()).findFirst().orElse(results.get(0));
    }

    @Override
    public <C extends Record, S> Arbitrary<ActionChain<Lockstep<S>>> chains(Blueprint<C, S> suite, RunOptions options) {
        return LockstepChain.arbitrary(Derivation.applyTo(suite, options), options);
    }

    @Override
    public <C extends Record, S> SystemResult replay(
            Blueprint<C, S> suite, String name, C config, List<Operation> steps, RunOptions options) {
        TestCase<C> testCase = new TestCase<>(
                config,
                steps,
                ScenarioName.parse(name).map(ScenarioName::ending).orElse(null));
        return asItsSutNeeds(suite, each -> WrittenTrace.replay(each, name, testCase, options));
    }

    /** A SUT says only at its start that it follows blocks. The job is then done anew, with the suite for that. */
    private static <C extends Record> SystemResult asItsSutNeeds(
            Blueprint<C, ?> suite, Function<Blueprint<C, ?>, SystemResult> job) {
        try {
            return job.apply(suite);
        } catch (BadInputException e) {
            return job.apply(Followers.derive(suite, NeedsBlocks.behind(e).orElseThrow(() -> e)));
        }
    }

    @Override
    public <C extends Record, S> Lockstep<S> start(Blueprint<C, S> suite, C config) {
        return Session.of(suite, RunOptions.defaults()).begin(config);
    }

    @Override
    public <C extends Record> C deriveConfig(Model<C, ?> model, Draw draw) {
        return Derivation.configOf(model, draw);
    }

    @Override
    public SystemResult demandPass(Narrator narrator, SystemResult result, RunOptions options) {
        return Verdicts.demandPass(narrator, result, options);
    }
}
