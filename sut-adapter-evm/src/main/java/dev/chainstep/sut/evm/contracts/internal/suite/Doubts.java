package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.evm.contracts.internal.chain.Compiled;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import java.util.List;
import java.util.Optional;

/** The reasons for which a search of contracts with no model is no pass. */
record Doubts(Scope scope, Tally tally) {
    private static final int FEWEST_ACCEPTED_IN = 200;

    Optional<String> whyNothingIsProved() {
        List<Endpoint> transactions = scope.endpoints().stream()
                .filter(each -> !each.member().isView())
                .toList();
        long made = sum(transactions, Tally.Count.CALLED);
        long accepted = sum(transactions, Tally.Count.ACCEPTED);
        List<Endpoint> properties = scope.project().endpoints().stream()
                .filter(Endpoint::isProperty)
                .toList();
        if (scope.reference() == null
                && sum(properties, Tally.Count.ACCEPTED) == 0
                && scope.project().codes().stream().noneMatch(this::checksAnAssert)) {
            return Optional.of(
                    "nothing was checked: the contracts have no assert, and no invariant_*, echidna_* or property_* function."
                            + " Add one, compare with another release (--reference), or write a model");
        } else if (accepted * FEWEST_ACCEPTED_IN < made) {
            return Optional.of(
                    "nearly every call reverted (" + Printable.number(accepted) + " of " + Printable.number(made)
                            + " were accepted). Pin the constructor's arguments (--set), or deploy a contract that sets up what the calls need");
        }
        return Optional.empty();
    }

    private long sum(List<Endpoint> endpoints, Tally.Count count) {
        return endpoints.stream().mapToLong(each -> tally.count(each, count)).sum();
    }

    private boolean checksAnAssert(Compiled compiled) {
        return compiled.bytecode() == compiled.artifact().runtime()
                && Asserts.anyRan(compiled.bytecode(), tally.blocksRun(compiled));
    }
}
