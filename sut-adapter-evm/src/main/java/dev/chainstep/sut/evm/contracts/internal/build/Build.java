package dev.chainstep.sut.evm.contracts.internal.build;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The contracts that a compiler made. */
public record Build(Path path, List<Artifact> artifacts) {
    /** Reads Foundry's {@code out}, Hardhat's {@code artifacts}, or a file of solc's standard JSON output. */
    public static Build read(Path path) {
        return new Build(path, new BuildReader(path).read());
    }

    /** The contract called {@code Name} or {@code File.sol:Name}. */
    public Artifact deployable(String name) {
        List<Artifact> named = artifacts.stream()
                .filter(each -> each.name().equals(name)
                        || ("/" + each.fullName()).endsWith(name.replaceFirst("^(\\./)?", "/")))
                .toList();
        if (named.isEmpty()) {
            throw refusal(Names.unknown(
                    "contract",
                    name,
                    withCode(artifacts).stream()
                            .filter(each -> !each.runtime().isLibrary())
                            .map(name.contains(".sol") ? Artifact::fullName : Artifact::name)
                            .distinct()
                            .toList()));
        }
        List<Artifact> deployable = withCode(named);
        if (deployable.isEmpty()) {
            throw refusal(name + " has no bytecode: it is an interface or an abstract contract, or the compiler was"
                    + " not asked for evm.bytecode");
        } else if (deployable.stream().allMatch(each -> each.runtime().isLibrary())) {
            throw refusal(name + " is a library; deploy a contract that uses it");
        } else if (deployable.size() > 1) {
            throw refusal("several contracts are called " + name + "; name one of: "
                    + String.join(
                            ", ", deployable.stream().map(Artifact::fullName).toList()));
        }
        return deployable.get(0);
    }

    /** The library for which a placeholder in a contract's bytecode stands. */
    public Artifact library(String placeholder, Artifact user) {
        return withCode(artifacts).stream()
                .filter(each -> each.fills(placeholder))
                .findFirst()
                .orElseThrow(() ->
                        refusal(user.name() + " needs a library that is not in this build (" + placeholder + ")"));
    }

    /** The contract, its libraries, and all that these can make with {@code new}. */
    public List<Artifact> familyOf(Artifact root) {
        return ImmutableList.copyOf(Traverser.<Artifact>forGraph(parent -> Stream.concat(
                                parent.creation().placeholders().stream().map(each -> library(each, parent)),
                                artifacts.stream()
                                        .filter(each -> parent.creation().embeds(each.creation())))
                        .toList())
                .breadthFirst(root));
    }

    private static List<Artifact> withCode(List<Artifact> all) {
        return all.stream().filter(each -> !each.creation().isEmpty()).toList();
    }

    private BadInputException refusal(String cause) {
        return new BadInputException(path + ": " + cause);
    }
}
