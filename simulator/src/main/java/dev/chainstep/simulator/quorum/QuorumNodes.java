package dev.chainstep.simulator.quorum;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.internal.Records;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.simulator.BuiltinNode;
import dev.chainstep.sut.Sut;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the quorum system's built-in nodes. */
public final class QuorumNodes implements BuiltinNode<QuorumConfig> {
    @Override
    public List<SeededFault> faults() {
        return Stream.of(Fault.values()).map(Fault::seeded).toList();
    }

    @Override
    public Sut<QuorumConfig> create(Set<String> faults) {
        Set<Fault> switchedOn = EnumSet.allOf(Fault.class);
        switchedOn.removeIf(fault -> !faults.contains(Records.nameOf(fault)));
        checkArgument(switchedOn.size() == faults.size(), "the quorum node lacks one of the faults %s", faults);
        return new QuorumNode(switchedOn);
    }
}
