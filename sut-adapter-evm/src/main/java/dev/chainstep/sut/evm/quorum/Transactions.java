package dev.chainstep.sut.evm.quorum;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import dev.chainstep.model.quorum.Kick;
import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.QuorumOperation.AddStrategies;
import dev.chainstep.model.quorum.QuorumOperation.CreateQuorum;
import dev.chainstep.model.quorum.QuorumOperation.Eject;
import dev.chainstep.model.quorum.QuorumOperation.MembershipChange;
import dev.chainstep.model.quorum.QuorumOperation.ModifyStrategies;
import dev.chainstep.model.quorum.QuorumOperation.Pause;
import dev.chainstep.model.quorum.QuorumOperation.Privileged;
import dev.chainstep.model.quorum.QuorumOperation.Reconfiguration;
import dev.chainstep.model.quorum.QuorumOperation.RegisterWithChurn;
import dev.chainstep.model.quorum.QuorumOperation.Registration;
import dev.chainstep.model.quorum.QuorumOperation.RemoveStrategies;
import dev.chainstep.model.quorum.QuorumOperation.SetMinimumStake;
import dev.chainstep.model.quorum.QuorumOperation.SetOperatorSetParams;
import dev.chainstep.model.quorum.QuorumOperation.StakeUpdate;
import dev.chainstep.model.quorum.QuorumOperation.Unpause;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperators;
import dev.chainstep.model.quorum.QuorumOperation.UpdateOperatorsForQuorum;
import dev.chainstep.model.quorum.StrategyParams;
import dev.chainstep.sut.evm.Call;
import dev.chainstep.sut.evm.internal.abi.Hex;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sender and the call for each operation that is one transaction to the middleware. */
final class Transactions {
    private static final String SOCKET = "chainstep";

    record Transaction(Address from, Call call) {}

    private final Middleware contracts;
    private final Cast cast;
    private final Credentials credentials;
    private final Observer observer;

    // A salt is spent only by an accepted registration. Counting those keeps salts, and so signatures, recurring.
    private final Map<OperatorId, Long> registrations = new HashMap<>();
    private long churns;

    Transactions(Middleware contracts, Cast cast, Credentials credentials, Observer observer) {
        this.contracts = contracts;
        this.cast = cast;
        this.credentials = credentials;
        this.observer = observer;
    }

    void begin() {
        registrations.clear();
        churns = 0;
    }

    void accepted(QuorumOperation operation) {
        if (operation instanceof Registration registration) {
            registrations.merge(registration.operator(), 1L, Long::sum);
            churns += operation instanceof RegisterWithChurn ? 1 : 0;
        }
    }

    Transaction of(QuorumOperation operation) {
        if (operation instanceof Privileged privileged) {
            Transaction rightful = governing(privileged);
            return privileged.authorized() ? rightful : new Transaction(Cast.STRANGER.address(), rightful.call);
        } else if (operation instanceof MembershipChange change) {
            return new Transaction(cast.address(change.operator()), joinOrLeave(change));
        }
        return new Transaction(Cast.STRANGER.address(), update((StakeUpdate) operation));
    }

    private Call joinOrLeave(MembershipChange change) {
        byte[] quorums = Abi.bytes(change.quorums());
        if (!(change instanceof Registration registration)) {
            return coordinator(Abi.DEREGISTER, (Object) quorums);
        }
        Tuple key = credentials.key(registration);
        Tuple consent = credentials.consent(registration, registrations.getOrDefault(change.operator(), 0L));
        if (!(change instanceof RegisterWithChurn churn)) {
            return coordinator(Abi.REGISTER, quorums, SOCKET, key, consent);
        }
        Tuple[] kicks = churn.kick().stream().map(this::kick).toArray(Tuple[]::new);
        Tuple approval = credentials.approval(churn, kicks, observer.idOf(churn.operator()), churns);
        return coordinator(Abi.REGISTER_WITH_CHURN, quorums, SOCKET, key, kicks, approval, consent);
    }

    private Call update(StakeUpdate update) {
        if (update instanceof UpdateOperatorsForQuorum sweep) {
            Address[][] lists = sweep.operators().stream().map(this::addresses).toArray(Address[][]::new);
            return coordinator(Abi.SWEEP, lists, Abi.bytes(sweep.quorums()));
        }
        return coordinator(Abi.UPDATE, (Object) addresses(((UpdateOperators) update).operators()));
    }

    private Transaction governing(Privileged operation) {
        if (operation instanceof Eject eject) {
            return new Transaction(
                    contracts.ejector(),
                    coordinator(Abi.EJECT, cast.address(eject.operator()), Abi.bytes(eject.quorums())));
        } else if (operation instanceof Pause pause) {
            return new Transaction(contracts.pauser(), coordinator(Abi.PAUSE, BigInteger.valueOf(pause.flags())));
        } else if (operation instanceof Unpause unpause) {
            return new Transaction(contracts.unpauser(), coordinator(Abi.UNPAUSE, BigInteger.valueOf(unpause.flags())));
        } else if (operation instanceof CreateQuorum create) {
            Tuple limits =
                    Tuple.of(create.maxOperators(), create.kickBipsOfOperatorStake(), create.kickBipsOfTotalStake());
            return new Transaction(
                    contracts.owner(),
                    coordinator(Abi.CREATE_QUORUM, limits, create.minimumStake(), entries(create.strategies())));
        }
        return new Transaction(contracts.owner(), reconfigure((Reconfiguration) operation));
    }

    private Call reconfigure(Reconfiguration change) {
        int quorum = Abi.uint8(change.quorum());
        Address stakes = contracts.stakeRegistry();
        if (change instanceof SetOperatorSetParams set) {
            Tuple limits = Tuple.of(set.maxOperators(), set.kickBipsOfOperatorStake(), set.kickBipsOfTotalStake());
            return coordinator(Abi.SET_LIMITS, quorum, limits);
        } else if (change instanceof SetMinimumStake set) {
            return Call.to(stakes, Abi.SET_MINIMUM, quorum, set.minimumStake());
        } else if (change instanceof AddStrategies add) {
            return Call.to(stakes, Abi.ADD_STRATEGIES, quorum, entries(add.strategies()));
        } else if (change instanceof RemoveStrategies remove) {
            return Call.to(stakes, Abi.REMOVE_STRATEGIES, quorum, words(remove.indices()));
        }
        ModifyStrategies modify = (ModifyStrategies) change;
        BigInteger[] multipliers = modify.multipliers().toArray(BigInteger[]::new);
        return Call.to(stakes, Abi.MODIFY_STRATEGIES, quorum, words(modify.indices()), multipliers);
    }

    private Call coordinator(Function function, Object... arguments) {
        return Call.to(contracts.coordinator(), function, arguments);
    }

    private Tuple kick(Kick kick) {
        OperatorId target = kick.operator();
        return Tuple.of(Abi.uint8(kick.quorum()), target == null ? Hex.ZERO_ADDRESS : cast.address(target));
    }

    private Address[] addresses(List<OperatorId> operators) {
        return operators.stream().map(cast::address).toArray(Address[]::new);
    }

    private Tuple[] entries(List<StrategyParams> strategies) {
        return strategies.stream()
                .map(entry -> Tuple.of(cast.address(entry.strategy()), entry.multiplier()))
                .toArray(Tuple[]::new);
    }

    private static BigInteger[] words(List<Long> numbers) {
        return numbers.stream().map(BigInteger::valueOf).toArray(BigInteger[]::new);
    }
}
