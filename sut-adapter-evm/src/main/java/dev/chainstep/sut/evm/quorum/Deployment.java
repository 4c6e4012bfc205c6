package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import dev.chainstep.sut.evm.Account;
import dev.chainstep.sut.evm.Reverts;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** What a deployment file says, checked. */
record Deployment(
        URI rpc,
        Address coordinator,
        Address avsDirectory,
        Address pauser,
        Account churnApprover,
        List<Address> strategies,
        Optional<Core> core,
        Reverts reverts,
        long gasLimit) {
    /** The real core protocol, with one holder of each strategy's token. */
    record Core(Address strategyManager, List<Address> tokenHolders) {}
}
