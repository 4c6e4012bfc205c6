package dev.chainstep.properties;

import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.report.SystemResult;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.state.ActionChain;

/** What runs a {@link Suite}. It is found as a service, so that the API does not depend on it. Users need not call it. */
public interface Engine {
    Engine INSTANCE = ServiceLoader.load(Engine.class, Engine.class.getClassLoader())
            .findFirst()
            .orElseThrow();

    <C extends Record, S> SystemResult search(Blueprint<C, S> suite, RunOptions options);

    SystemResult judge(FileJob job, Path fileOrFolder, Suite<?, ?> suite, RunOptions options);

    <C extends Record, S> Arbitrary<ActionChain<Lockstep<S>>> chains(Blueprint<C, S> suite, RunOptions options);

    <C extends Record, S> SystemResult replay(
            Blueprint<C, S> suite, String name, C config, List<Operation> steps, RunOptions options);

    <C extends Record, S> Lockstep<S> start(Blueprint<C, S> suite, C config);

    <C extends Record> C deriveConfig(Model<C, ?> model, Draw draw);

    /** Throws what a test framework understands, unless the result is a pass. */
    SystemResult demandPass(Narrator narrator, SystemResult result, RunOptions options);
}
