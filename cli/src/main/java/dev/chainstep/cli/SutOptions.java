package dev.chainstep.cli;

import com.google.common.collect.Lists;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what is tested. */
final class SutOptions {
    private static final String BUILTIN = "builtin";

    @Option(
            names = "--sut",
            paramLabel = "SUT",
            description = "NAME of a Java adapter, exec:COMMAND or evm:FILE; default builtin.")
    private String sut = BUILTIN;

    @Option(
            names = "--fault",
            paramLabel = "NAME",
            description = "Switch on a seeded fault of the built-in node. Repeatable.")
    List<String> faults = new ArrayList<>();

    @Option(names = "--step-timeout", paramLabel = "TIME", description = "When a SUT counts as hung; default 10s.")
    private @Nullable Duration stepTimeout;

    @Option(names = "--shrink-time", paramLabel = "TIME", description = "How long shrinking may take; default 60s.")
    private @Nullable Duration shrinkTime;

    boolean isBuiltin() {
        return sut.equals(BUILTIN);
    }

    RunOptions applyTo(RunOptions options) {
        if (stepTimeout != null && stepTimeout.isZero()) {
            throw new BadInputException("--step-timeout must be more than 0");
        }
        return options.withStepTimeout(Objects.requireNonNullElse(stepTimeout, options.stepTimeout()))
                .withShrinkTime(Objects.requireNonNullElse(shrinkTime, options.shrinkTime()));
    }

    boolean serves(Suite<?, ?> suite, Plugins plugins) {
        return isBuiltin()
                ? suite.parts().node != null || suite.parts().sut != null
                : providers(plugins).anyMatch(provider -> provider.serves(suite.name()));
    }

    Suite<?, ?> applyTo(Suite<?, ?> suite, Offers offers, Plugins plugins, boolean parallel) {
        if (!isBuiltin()) {
            if (!faults.isEmpty()) {
                throw new BadInputException(
                        "--fault is for the built-in node; with exec: and serve, put it in the command");
            }
            return connect(suite, "", plugins, parallel);
        }
        List<String> own =
                offers.among("fault", faults, Lists.transform(suite.faults(), BuiltinNode.SeededFault::name));
        return own.isEmpty() ? suite : suite.withFaults(own.toArray(String[]::new));
    }

    /** With one fault on. A process is taken to be {@code serve}, and gets the option. */
    Suite<?, ?> withFault(Suite<?, ?> suite, String fault, Plugins plugins, boolean parallel) {
        if (!isBuiltin() && !sut.startsWith("exec:")) {
            throw new BadInputException(
                    "faults are hunted in the built-in node, in this process or through exec: with serve");
        }
        return isBuiltin() ? suite.withFaults(fault) : connect(suite, " --fault " + fault, plugins, parallel);
    }

    /** The options that give another command the same SUT, for a system with these faults. */
    List<String> words(List<String> ownFaults) {
        List<String> words = new ArrayList<>();
        if (isBuiltin()) {
            ownFaults.forEach(fault -> Collections.addAll(words, "--fault", fault));
        } else {
            Collections.addAll(
                    words,
                    "--sut",
                    sut + ownFaults.stream().map(fault -> " --fault " + fault).collect(Collectors.joining()));
        }
        words.addAll(stepTimeout == null ? List.of() : List.of("--step-timeout", stepTimeout.toMillis() + "ms"));
        return words;
    }

    @SuppressWarnings("unchecked") // A provider promises SUTs for the model that it is asked about.
    private <C extends Record> Suite<C, ?> connect(
            Suite<C, ?> suite, String suffix, Plugins plugins, boolean parallel) {
        SutProvider provider = providers(plugins)
                .filter(each -> each.serves(suite.name()))
                .findFirst()
                .orElseThrow(() ->
                        new BadInputException("the SUT " + name() + " does not serve the system " + suite.name()));
        String argument = sut.substring(Math.min(sut.length(), name().length() + 1)) + suffix;
        return suite.withSut((SutFactory<C>) provider.factory(new SutProvider.Request(
                suite.model(), argument, applyTo(RunOptions.defaults()).stepTimeout(), parallel)));
    }

    private Stream<SutProvider> providers(Plugins plugins) {
        List<SutProvider> all = plugins.suts();
        List<String> names = Stream.concat(Stream.of(BUILTIN), all.stream().map(SutProvider::name))
                .distinct()
                .toList();
        if (!names.contains(name())) {
            throw new BadInputException(Names.unknown("SUT", name(), names)
                    + (name().contains(" ") ? "; a command is given as --sut 'exec:COMMAND'" : ""));
        }
        return all.stream().filter(provider -> provider.name().equals(name()));
    }

    private String name() {
        return sut.replaceFirst("(?s):.*", "");
    }
}
