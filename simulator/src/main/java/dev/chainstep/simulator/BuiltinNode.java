package dev.chainstep.simulator;

import dev.chainstep.sut.Sut;
import java.util.List;
import java.util.Set;

/** A system's own reference node: the default SUT, with faults that can be switched on by name. */
public interface BuiltinNode<C> {
    /** A named deviation in one place of the node. */
    record SeededFault(String name, String description) {}

    List<SeededFault> faults();

    /** A new node that shares nothing with others. The names are among {@link #faults()}. */
    Sut<C> create(Set<String> faults);
}
