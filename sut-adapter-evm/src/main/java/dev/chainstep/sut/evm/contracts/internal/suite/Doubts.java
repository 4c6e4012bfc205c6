package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.evm.contracts.internal.chain.Compiled;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The reasons for which a search of contracts with no model is no pass, or less of one. */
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

    List<String> gaps() {
        List<String> gaps = new ArrayList<>();
        Project reference = scope.reference();
        if (reference != null) {
            addOnlyIn("this release", scope.project(), reference, gaps);
            addOnlyIn("the reference", reference, scope.project(), gaps);
        }
        for (Endpoint each : scope.project().endpoints()) {
            long times = each.isInvariant() ? tally.count(each, Tally.Count.OUT_OF_GAS) : 0;
            if (times > 0) {
                gaps.add(each + " ran out of gas " + Printable.count(times, "time"));
            }
        }
        return gaps;
    }

    private static void addOnlyIn(String which, Project one, Project other, List<String> gaps) {
        List<String> names = one.operations().stream()
                .filter(each -> other.counterpartOf(each) == null)
                .map(Endpoint::name)
                .toList();
        if (!names.isEmpty()) {
            gaps.add("not called, since only " + which + " has it: " + String.join(", ", names));
        }
    }

    private long sum(List<Endpoint> endpoints, Tally.Count count) {
        return endpoints.stream().mapToLong(each -> tally.count(each, count)).sum();
    }

    private boolean checksAnAssert(Compiled compiled) {
        return compiled.bytecode() == compiled.artifact().runtime()
                && Asserts.anyRan(compiled.bytecode(), tally.blocksRun(compiled));
    }
}
