package dev.chainstep.benchmarks.mutants;

import com.google.auto.service.AutoService;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.properties.report.SystemResult;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.help.PitHelpError;
import org.pitest.testapi.AbstractTestUnit;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnitFinder;

/** Gives PIT its only test: a seeded lockstep run of the system that the property {@code mutants.system} names. */
@AutoService(TestPluginFactory.class)
public final class LockstepPlugin implements TestPluginFactory, Configuration {
    @Override
    public String name() {
        return "lockstep";
    }

    @Override
    public String description() {
        return "A short lockstep run";
    }

    @Override
    public Configuration createTestFrameworkConfiguration(
            TestGroupConfig groups,
            ClassByteArraySource source,
            Collection<String> runners,
            Collection<String> methods) {
        return this;
    }

    @Override
    public TestUnitFinder testUnitFinder() {
        return (type, listener) -> type == LockstepPlugin.class ? List.of(new Run()) : List.of();
    }

    @Override
    public TestSuiteFinder testSuiteFinder() {
        return type -> List.of();
    }

    @Override
    public Optional<PitHelpError> verifyEnvironment() {
        return Optional.empty();
    }

    private static final class Run extends AbstractTestUnit {
        Run() {
            super(new Description("lockstep", LockstepPlugin.class));
        }

        @Override
        public void execute(ResultCollector results) {
            results.notifyStart(getDescription());
            // Hangs are left to PIT, which ends the JVM. Chainstep would leave the thread spinning.
            RunOptions options = RunOptions.defaults()
                    .withSeed(1)
                    .withTraces(Long.getLong("mutants.traces"))
                    .withThreads(1)
                    .withExplore(0)
                    .withoutSaving()
                    .withShrinkTime(Duration.ZERO)
                    .withStepTimeout(Duration.ofHours(1));
            SystemResult result = ServiceLoader.load(SystemProvider.class).stream()
                    .map(ServiceLoader.Provider::get)
                    .filter(system -> system.name().equals(System.getProperty("mutants.system")))
                    .findFirst()
                    .orElseThrow()
                    .suite()
                    .run(options);
            if (result.passed()) {
                results.notifyEnd(getDescription());
            } else {
                results.notifyEnd(getDescription(), new AssertionError("the lockstep run did not pass"));
            }
        }
    }
}
