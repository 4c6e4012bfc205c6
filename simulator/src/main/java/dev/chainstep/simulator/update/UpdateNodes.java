package dev.chainstep.simulator.update;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.Sut;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes built-in update nodes, with or without seeded faults. */
public final class UpdateNodes implements BuiltinNode<UpdateConfig> {
    @Override
    public List<SeededFault> faults() {
        return Stream.of(Fault.values())
                .map(fault -> new SeededFault(fault.label(), fault.description))
                .toList();
    }

    @Override
    public Sut<UpdateConfig> create(Set<String> faults) {
        Set<Fault> on = EnumSet.noneOf(Fault.class);
        Stream.of(Fault.values())
                .filter(fault -> faults.contains(fault.label()))
                .forEach(on::add);
        checkArgument(on.size() == faults.size(), "not all of %s are faults of the update node", faults);
        return new UpdateNode(on);
    }
}
