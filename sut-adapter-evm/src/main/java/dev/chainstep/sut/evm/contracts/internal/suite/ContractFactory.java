package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.engine.internal.investigate.Inspectable;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.exhibit.FoundryTest;
import dev.chainstep.sut.evm.contracts.internal.exhibit.LinesRun;
import dev.chainstep.sut.evm.internal.backend.ConfirmedEvm;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Opens SUTs on the embedded EVM, and tells afterwards what they did. */
public class ContractFactory<C> implements Inspectable<C> {
    private final Project project;
    private final Tally tally;
    private final Function<Tally, ClientSut<C>> opener;

    public ContractFactory(Project project, Tally tally, Function<Tally, ClientSut<C>> opener) {
        this.project = project;
        this.tally = tally;
        this.opener = opener;
    }

    @Override
    public ClientSut<C> open() {
        return opener.apply(tally);
    }

    @Override
    public boolean isolated() {
        return !ConfirmedEvm.isAsked();
    }

    @Override
    public String name() {
        return project.main().name() + " on the embedded EVM";
    }

    @Override
    public Optional<Exhibit> exhibit(C config, List<Operation> operations, Failure failure, String stem) {
        try (ClientSut<C> sut = opener.apply(new Tally(project))) {
            try {
                sut.start(config);
                for (Operation operation : operations) {
                    sut.perform(operation);
                }
                sut.observe();
            } catch (SutFailure violation) {
                // The client holds it.
            }
            return new FoundryTest(sut.client(), stem)
                    .of(failure, sut.views())
                    .map(text -> new Exhibit("forge", ".t.sol", text));
        }
    }

    @Override
    public Inspection endRun() {
        Inspection inspection = new Inspection(
                new Insight(
                        LinesRun.of(project, tally),
                        project.endpoints().stream()
                                .map(this::callsOf)
                                .filter(calls -> calls.made() > 0)
                                .toList()),
                Stream.concat(tally.notes().stream(), gaps().stream()).toList(),
                doubt());
        tally.clear();
        return inspection;
    }

    /** What went unchecked, beside what the SUTs have noted. */
    protected List<String> gaps() {
        return List.of();
    }

    /** Why a search that found nothing proves nothing. */
    protected Optional<String> doubt() {
        return Optional.empty();
    }

    private Insight.Calls callsOf(Endpoint endpoint) {
        return new Insight.Calls(
                endpoint.name(),
                endpoint.member().isView(),
                tally.count(endpoint, Tally.Count.CALLED),
                tally.count(endpoint, Tally.Count.ACCEPTED),
                tally.count(endpoint, Tally.Count.OUT_OF_GAS));
    }
}
