package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import dev.chainstep.sut.evm.Account;
import dev.chainstep.sut.evm.Reverts;
import dev.chainstep.sut.evm.internal.backend.Origin;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** What a deployment file says, checked. */
record Deployment(
        Start start,
        Address coordinator,
        Address avsDirectory,
        Address pauser,
        Account churnApprover,
        List<Address> strategies,
        Optional<Core> core,
        Reverts reverts,
        long gasLimit) {
    /** Where the contracts are. */
    sealed interface Start {}

    /** With {@code runsCalls} the node is the back end; otherwise it is only read. */
    record Node(URI rpc, boolean runsCalls) implements Start {}

    record Dump(Origin origin) implements Start {}

    /** The real core protocol, with one holder of each strategy's token. */
    record Core(Address strategyManager, List<Address> tokenHolders) {}
}
