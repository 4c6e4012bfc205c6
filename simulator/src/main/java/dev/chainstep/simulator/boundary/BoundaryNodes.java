package dev.chainstep.simulator.boundary;

import com.google.common.collect.Sets;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.Sut;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes {@link LedgerNode}s with faults chosen by name. */
public final class BoundaryNodes implements BuiltinNode<BoundaryConfig> {
    @Override
    public List<SeededFault> faults() {
        return Stream.of(Fault.values()).map(Fault::seeded).toList();
    }

    @Override
    public Sut<BoundaryConfig> create(Set<String> faults) {
        return new LedgerNode(Stream.of(Fault.values())
                .filter(fault -> faults.contains(fault.seeded().name()))
                .collect(Sets.toImmutableEnumSet()));
    }
}
