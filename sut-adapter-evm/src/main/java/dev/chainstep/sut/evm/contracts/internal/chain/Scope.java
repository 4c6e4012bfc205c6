package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Names;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a search may call, and as whom.
 *
 * @param reference the release that it is compared with; only the functions that both have are called
 */
public record Scope(Project project, @Nullable Project reference, List<Endpoint> endpoints, List<Party> senders) {
    /** Leaves out the senders, contracts, functions and invariants with these names. A contract that is left out keeps its invariants. */
    public static Scope of(Project whole, @Nullable Project wholeReference, Collection<String> excluded) {
        Predicate<Endpoint> isKept = endpoint -> Collections.disjoint(excluded, namesOf(endpoint));
        Project project = excluded.isEmpty() ? whole : whole.asking(isKept);
        Project reference =
                excluded.isEmpty() || wholeReference == null ? wholeReference : wholeReference.asking(isKept);
        Set<String> known = new TreeSet<>();
        Senders.ADDRESSES.keySet().forEach(sender -> known.add(sender.name()));
        project.endpoints().forEach(endpoint -> known.addAll(namesOf(endpoint)));
        for (String name : excluded) {
            if (!known.contains(name)) {
                throw new BadInputException(
                        "cannot leave out " + name + ": " + Names.unknown("sender, contract or function", name, known));
            }
        }
        List<Party> senders = Senders.ADDRESSES.keySet().stream()
                .filter(sender -> !excluded.contains(sender.name()))
                .toList();
        if (senders.isEmpty()) {
            throw new BadInputException("every sender is left out");
        }
        if (reference != null && !constructorOf(project).equals(constructorOf(reference))) {
            throw new BadInputException("the two releases need the same constructor, but have " + constructorOf(project)
                    + " and " + constructorOf(reference) + "; deploy a contract that sets each up");
        }
        return new Scope(
                project,
                reference,
                project.operations().stream()
                        .filter(isKept)
                        .filter(endpoint -> reference == null || reference.counterpartOf(endpoint) != null)
                        .toList(),
                senders);
    }

    private static String constructorOf(Project project) {
        return project.main().abi().constructor().signature();
    }

    private static List<String> namesOf(Endpoint endpoint) {
        String plain = endpoint.member().name();
        return List.of(
                endpoint.name(),
                endpoint.function(),
                endpoint.isInvariant() ? plain : endpoint.contract(),
                plain,
                endpoint.contract() + "." + plain);
    }
}
