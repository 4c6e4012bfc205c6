package dev.chainstep.sut.evm.contracts;

import com.google.common.collect.ImmutableSet;
import dev.chainstep.properties.Suite;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.evm.contracts.Deployed.ContractAdapter;
import dev.chainstep.sut.evm.contracts.internal.build.Build;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.suite.AbiSystem;
import dev.chainstep.sut.evm.contracts.internal.suite.ContractFactory;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled contract to deploy on the embedded EVM, with its libraries and all that it creates. It is immutable. */
public final class Contracts {
    private final Project project;
    private final @Nullable Project reference;
    private final ImmutableSet<String> excluded;

    private Contracts(Project project, @Nullable Project reference, ImmutableSet<String> excluded) {
        this.project = project;
        this.reference = reference;
        this.excluded = excluded;
    }

    /**
     * @param build Foundry's {@code out}, Hardhat's {@code artifacts}, or a file of solc's standard JSON output
     * @param contract {@code Name}, or {@code File.sol:Name}
     * @throws BadInputException if the build cannot be read, or has no such contract
     */
    public static Contracts of(Path build, String contract) {
        return new Contracts(new Project(Build.read(build), contract), null, ImmutableSet.of());
    }

    /** Has the {@link #suite} leave out senders, contracts or functions, such as {@code mallory} or {@code Token.mint}. */
    public Contracts excluding(String... names) {
        return new Contracts(
                project,
                reference,
                ImmutableSet.<String>builder().addAll(excluded).add(names).build());
    }

    /** Has the {@link #suite} fail on any difference from another release. */
    public Contracts withReference(Contracts release) {
        return new Contracts(project, release.project, excluded);
    }

    /** A suite with no model, which calls the contracts' own functions. Its {@code set} pins a constructor's argument. */
    public Suite<?, Step> suite() {
        return AbiSystem.suite(Scope.of(project, reference, excluded));
    }

    /** The SUT for a model's suite. Each thread gets a chain and an adapter of its own. */
    public <C> SutFactory<C> sut(Function<Deployed, ContractAdapter<C>> adapter) {
        return new ContractFactory<>(
                project, new Tally(project), tally -> new AdaptedSut<>(new Deployed(project, tally), adapter));
    }
}
