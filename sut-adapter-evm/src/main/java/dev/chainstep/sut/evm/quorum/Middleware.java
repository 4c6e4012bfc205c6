package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.DevChain;
import java.math.BigInteger;

/** The contracts of a deployment, and who may govern them. */
record Middleware(
        Address coordinator,
        Address stakeRegistry,
        Address keyRegistry,
        Address indexRegistry,
        Address serviceManager,
        Address directory,
        Address delegation,
        Address owner,
        Address ejector,
        Address pauser,
        Address unpauser) {
    private static final Function IS_PAUSER = Function.parse("isPauser(address)", "(bool)");

    /** Asks the coordinator for the rest, and refuses a set-up that would pass for a bug in the contracts. */
    static Middleware find(DevChain chain, Deployment deployment) {
        Address coordinator = deployment.coordinator();
        Address stakeRegistry = ask(chain, coordinator, "stakeRegistry");
        Address pauserRegistry = ask(chain, coordinator, "pauserRegistry");
        Middleware found = new Middleware(
                coordinator,
                stakeRegistry,
                ask(chain, coordinator, "blsApkRegistry"),
                ask(chain, coordinator, "indexRegistry"),
                ask(chain, coordinator, "serviceManager"),
                deployment.avsDirectory(),
                ask(chain, stakeRegistry, "delegation"),
                ask(chain, coordinator, "owner"),
                ask(chain, coordinator, "ejector"),
                deployment.pauser(),
                ask(chain, pauserRegistry, "unpauser"));
        found.requireUnused(chain);
        found.requirePauser(chain, pauserRegistry);
        requireSame(
                chain,
                coordinator,
                "churnApprover",
                deployment.churnApprover().address(),
                "the address of churnApproverKey");
        requireSame(chain, found.serviceManager, "avsDirectory", found.directory, "avsDirectory");
        return found;
    }

    static Address ask(DevChain chain, Address contract, String getter) {
        return chain.call(Call.to(contract, Abi.addressGetter(getter)))
                .required()
                .address();
    }

    /** The getters that this and {@link #requirePauser} use are not needed otherwise, so a deployment may lack them. */
    static void requireSame(DevChain chain, Address contract, String getter, Address listed, String field) {
        if (chain.has(Call.to(contract, Abi.addressGetter(getter)))) {
            Address actual = ask(chain, contract, getter);
            if (!actual.equals(listed)) {
                throw new NoVerdictException(
                        field + " is " + listed + ", but " + getter + "() of " + contract + " is " + actual);
            }
        }
    }

    private void requirePauser(DevChain chain, Address pauserRegistry) {
        Call isPauser = Call.to(pauserRegistry, IS_PAUSER, pauser);
        if (chain.has(isPauser) && !chain.call(isPauser).required().values().<Boolean>get(0)) {
            throw new NoVerdictException(
                    "pauser is " + pauser + ", which the registry at " + pauserRegistry + " does not list");
        }
    }

    private void requireUnused(DevChain chain) {
        BigInteger quorums =
                chain.call(Call.to(coordinator, Abi.QUORUM_COUNT)).required().number();
        BigInteger paused =
                chain.call(Call.to(coordinator, Abi.PAUSED)).required().number();
        if (quorums.signum() != 0 || paused.signum() != 0) {
            throw new NoVerdictException("the coordinator must start unpaused and with no quorums, but paused() is "
                    + paused + " and quorumCount() is " + quorums);
        }
    }
}
