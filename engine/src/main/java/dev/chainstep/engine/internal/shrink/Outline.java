package dev.chainstep.engine.internal.shrink;

import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** All the sites of a test case, for changes to several of them at once. Chain actions have none. */
final class Outline<C extends Record> {
    private final TestCase<C> testCase;
    private final Site config;
    private final List<Site> steps = new ArrayList<>();
    private final List<Site> sites = new ArrayList<>();

    /** A config that may not change has no sites either. */
    Outline(TestCase<C> testCase, boolean withConfig) {
        this.testCase = testCase;
        config = withConfig ? Site.of(testCase.config(), Site.CONFIG) : opaque(testCase.config(), Site.CONFIG);
        sites.addAll(config.all());
        for (Operation operation : testCase.operations()) {
            Site root = operation instanceof ChainOperation
                    ? opaque(operation, steps.size())
                    : Site.of(operation, steps.size());
            steps.add(root);
            sites.addAll(root.all());
        }
    }

    private static Site opaque(Object root, int step) {
        return new Site(Schema.Plain.JSON, root, null, step);
    }

    /** The config's first, then each operation's. */
    List<Site> sites() {
        return sites;
    }

    Site root(int step) {
        return step == Site.CONFIG ? config : Site.of(testCase.operations().get(step), step);
    }

    @SuppressWarnings("unchecked")
    TestCase<C> withRoot(int step, Object root) {
        return step == Site.CONFIG
                ? testCase.withConfig((C) root)
                : testCase.withOperations(Edits.set(testCase.operations(), step, (Operation) root));
    }

    boolean isInTick(Site site) {
        return site.step != Site.CONFIG && steps.get(site.step).value instanceof ClockOperation;
    }

    TestCase<C> with(Map<Site, Object> changes) {
        return edited(site -> changes.getOrDefault(site, site.value));
    }

    /** As {@link Site#edited}. A config cannot be dropped, and stays as it is instead. */
    @SuppressWarnings("unchecked")
    TestCase<C> edited(Function<Site, Object> change) {
        Object changed = config.edited(change);
        return new TestCase<>(
                changed == Site.DROP ? testCase.config() : (C) changed,
                Edits.rewrite(testCase.operations(), i -> {
                    Object operation = steps.get(i).edited(change);
                    return operation == Site.DROP ? List.of() : List.of((Operation) operation);
                }),
                testCase.ending());
    }
}
