package dev.chainstep.sut.evm.quorum;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.quorum.Protocol;
import dev.chainstep.model.quorum.QuorumConfig;
import dev.chainstep.model.quorum.QuorumOperation;
import dev.chainstep.model.quorum.QuorumOperation.Deposit;
import dev.chainstep.model.quorum.QuorumOperation.LookBack;
import dev.chainstep.model.quorum.QuorumOperation.ShareChange;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.model.quorum.Rejections;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.evm.ContractSut;
import dev.chainstep.sut.evm.DevChain;
import dev.chainstep.sut.evm.internal.backend.Backends;
import dev.chainstep.sut.evm.internal.backend.ConfirmedEvm;
import dev.chainstep.sut.evm.internal.backend.Evm;
import dev.chainstep.sut.evm.internal.backend.NodeEvm;
import dev.chainstep.sut.evm.internal.backend.Origin;
import dev.chainstep.sut.evm.internal.node.Rpc;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A deployment of the middleware, as a SUT of the quorum system. */
final class QuorumContracts extends ContractSut<QuorumConfig> {
    /** The contracts keep block numbers in 32 bits. */
    static final long LAST_BLOCK = 0xffff_ffffL;

    private final Cast cast;
    private final Observer observer;
    private final Transactions transactions;
    private final Shares shares;

    private QuorumContracts(DevChain chain, Deployment deployment) {
        super(chain, deployment.reverts());
        Middleware contracts = Middleware.find(chain, deployment);
        cast = new Cast(deployment.strategies());
        observer = new Observer(chain, contracts, cast);
        Credentials credentials = new Credentials(chain, contracts, cast, deployment.churnApprover());
        transactions = new Transactions(contracts, cast, credentials, observer);
        shares = deployment.core().isPresent()
                ? new CoreShares(
                        chain, contracts.delegation(), deployment.core().get(), deployment.strategies(), cast)
                : new StandInShares(chain, contracts.delegation(), cast);
    }

    /** Its embedded SUTs share what they have read from a node, and nothing else. */
    static SutFactory<QuorumConfig> factory(Deployment deployment, Duration timeout) {
        SutFactory<QuorumConfig> factory;
        boolean isolated = !ConfirmedEvm.isAsked();
        if (deployment.start() instanceof Deployment.Node node) {
            Rpc rpc = new Rpc(node.rpc(), timeout);
            Optional<Origin> origin = node.runsCalls() ? Optional.empty() : Origin.of(rpc);
            factory = () -> open(origin.map(Backends::embedded).orElseGet(() -> NodeEvm.take(rpc)), deployment);
            isolated &= origin.isPresent();
        } else {
            factory = () -> open(Backends.embedded(((Deployment.Dump) deployment.start()).origin()), deployment);
        }
        return isolated ? SutFactory.ofIsolated(factory) : factory;
    }

    static QuorumContracts open(Evm evm, Deployment deployment) {
        DevChain chain = DevChain.on(evm, deployment.gasLimit());
        try {
            return new QuorumContracts(chain, deployment);
        } catch (RuntimeException e) {
            chain.close();
            throw e;
        }
    }

    @Override
    protected void begin(QuorumConfig config) {
        cast.begin(config);
        observer.begin();
        transactions.begin();
        cast.operators().forEach(operator -> shares.enrol(cast.address(operator)));
    }

    @Override
    protected Reply act(Operation any) {
        QuorumOperation operation = (QuorumOperation) any;
        int before = chain.mark();
        Reply reply = apply(operation);
        return reply.withChanges(chain.mark() == before ? new Observation() : observer.changes());
    }

    private Reply apply(QuorumOperation operation) {
        if (operation instanceof Tick tick) {
            if (tick.blocks() > LAST_BLOCK - chain.baseBlock() - chain.block()) {
                throw new NoVerdictException("past a limit: the contracts keep block numbers below 2^32");
            }
            chain.advance(tick.blocks());
            return Reply.ok();
        } else if (operation instanceof LookBack lookBack) {
            observer.lookBack(lookBack.block());
            return Reply.ok();
        } else if (operation instanceof ShareChange change) {
            return Reply.of(changeShares(change));
        }
        Transactions.Transaction transaction = transactions.of(operation);
        Reply reply = send(transaction.from(), transaction.call());
        if (reply.outcome().isOk()) {
            transactions.accepted(operation);
        }
        return reply;
    }

    private Outcome changeShares(ShareChange change) {
        BigInteger before = observer.balance(change.operator(), change.strategy());
        BigInteger after = change instanceof Deposit ? before.add(change.shares()) : before.subtract(change.shares());
        if (after.signum() < 0) {
            return Rejections.INSUFFICIENT_SHARES;
        } else if (after.bitLength() > Protocol.SHARE_BITS) {
            throw new NoVerdictException("a share balance must stay below 2^256");
        }
        shares.move(cast.address(change.operator()), change.strategy(), before, after);
        return Outcome.OK;
    }

    @Override
    public Observation observe() {
        return observer.whole();
    }

    @Override
    public List<String> notes() {
        return Stream.concat(super.notes().stream(), shares.notes().stream()).toList();
    }
}
