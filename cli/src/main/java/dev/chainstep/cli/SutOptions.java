package dev.chainstep.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.chainstep.properties.RunOptions;
import dev.chainstep.properties.Suite;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutProvider;
import dev.chainstep.sut.evm.DevChain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what is tested. */
final class SutOptions {
    private static final String BUILTIN = "builtin";

    @Option(
            names = "--sut",
            paramLabel = "SUT",
            description = "NAME of a Java adapter, exec:COMMAND, evm:FILE or builtin; by default the system's own.")
    private @Nullable String sut;

    @Option(
            names = "--reference",
            paramLabel = "SUT",
            description = "A second SUT to compare with, instead of the model; with --contracts, another build.")
    private @Nullable String reference;

    private boolean isReferenceTaken;

    @Option(
            names = "--fault",
            paramLabel = "NAME",
            description = "Switch on a seeded fault of the built-in node. Repeatable.")
    List<String> faults = new ArrayList<>();

    @Mixin
    private TimeOptions times = new TimeOptions();

    // Adapters open their chains themselves, so only a property reaches them all.
    @Option(
            names = "--confirm-on",
            paramLabel = "URL",
            description = "Also run every call to contracts on this anvil, and give no verdict if it disagrees.")
    void confirmOn(String url) {
        System.setProperty(DevChain.CONFIRM_ON, url);
    }

    /** For a suite that makes its own reference SUT of it. */
    Optional<String> takeReference() {
        isReferenceTaken = true;
        return Optional.ofNullable(reference);
    }

    boolean isNamed() {
        return sut != null;
    }

    boolean isBuiltin() {
        return sut == null || sut.equals(BUILTIN);
    }

    RunOptions applyTo(RunOptions options) {
        return times.applyTo(sut == null ? options.onDefaultSut() : options);
    }

    boolean serves(Suite<?, ?> suite, Plugins plugins) {
        return isBuiltin()
                ? suite.parts().subject().node() != null
                        || suite.parts().subject().own() != null
                : providers(requireNonNull(sut), plugins).anyMatch(provider -> provider.serves(suite.name()));
    }

    <C extends Record> Suite<C, ?> applyTo(Suite<C, ?> given, Offers offers, Plugins plugins, boolean parallel) {
        Suite<C, ?> suite = reference == null || isReferenceTaken
                ? given
                : given.withReference(factory(reference, given, plugins, parallel));
        if (sut != null && !isBuiltin()) {
            if (!faults.isEmpty()) {
                throw new BadInputException(
                        "--fault is for the built-in node; with exec: and serve, put it in the command");
            }
            return suite.withSut(factory(sut, suite, plugins, parallel));
        }
        List<String> own =
                offers.among("fault", faults, Lists.transform(suite.faults(), BuiltinNode.SeededFault::name));
        Suite<C, ?> chosen = sut == null ? suite : suite.withBuiltinSut();
        return own.isEmpty() ? chosen : chosen.withFaults(own.toArray(String[]::new));
    }

    /** With one fault on. A process is taken to be {@code serve}, and gets the option. */
    <C extends Record> Suite<C, ?> withFault(Suite<C, ?> suite, String fault, Plugins plugins, boolean parallel) {
        if (sut == null || isBuiltin()) {
            return suite.withBuiltinSut().withFaults(fault);
        } else if (!sut.startsWith("exec:")) {
            throw new BadInputException(
                    "faults are hunted in the built-in node, in this process or through exec: with serve");
        }
        return suite.withSut(factory(sut + " --fault " + fault, suite, plugins, parallel));
    }

    /** The options that give another command the same SUT, for a system with these faults. */
    List<String> words(List<String> ownFaults) {
        List<String> words = new ArrayList<>();
        if (isBuiltin()) {
            words.addAll(sut == null ? List.of() : List.of("--sut", BUILTIN));
            ownFaults.forEach(fault -> Collections.addAll(words, "--fault", fault));
        } else {
            Collections.addAll(
                    words,
                    "--sut",
                    sut + ownFaults.stream().map(fault -> " --fault " + fault).collect(Collectors.joining()));
        }
        words.addAll(reference == null ? List.of() : List.of("--reference", reference));
        words.addAll(
                times.stepTimeout == null ? List.of() : List.of("--step-timeout", times.stepTimeout.toMillis() + "ms"));
        return words;
    }

    @SuppressWarnings("unchecked") // A provider promises SUTs for the model that it is asked about.
    private <C extends Record> SutFactory<C> factory(
            String spelled, Suite<C, ?> suite, Plugins plugins, boolean parallel) {
        if (spelled.equals(BUILTIN)) {
            return suite.withBuiltinSut().withFaults().parts().sutFactory();
        }
        String name = nameIn(spelled);
        SutProvider provider = providers(spelled, plugins)
                .filter(each -> each.serves(suite.name()))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException("the SUT " + name + " does not serve the system " + suite.name()));
        String argument = spelled.substring(Math.min(spelled.length(), name.length() + 1));
        SutFactory<C> factory = (SutFactory<C>) provider.factory(new SutProvider.Request(
                suite.model(), argument, applyTo(RunOptions.defaults()).stepTimeout(), parallel));
        // The argument may hold a secret, so only the provider can say more.
        return factory.name().isEmpty() ? factory.named(name) : factory;
    }

    private static Stream<SutProvider> providers(String spelled, Plugins plugins) {
        String name = nameIn(spelled);
        List<SutProvider> all = plugins.suts();
        List<String> names = Stream.concat(Stream.of(BUILTIN), all.stream().map(SutProvider::name))
                .distinct()
                .toList();
        if (!names.contains(name)) {
            throw new BadInputException(Names.unknown("SUT", name, names)
                    + (name.contains(" ") ? "; a command is given as --sut 'exec:COMMAND'" : ""));
        }
        return all.stream().filter(provider -> provider.name().equals(name));
    }

    private static String nameIn(String spelled) {
        return spelled.replaceFirst("(?s):.*", "");
    }
}
