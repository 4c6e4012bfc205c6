package example;

import dev.chainstep.model.Operation;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.evm.contracts.Deployed;
import dev.chainstep.sut.evm.contracts.Deployed.ContractAdapter;
import java.util.List;

record DaoAdapter(Deployed dao) implements ContractAdapter<Dao.Config> {
    private static final Object HASH = Deployed.keccak(""); // Of the description.

    @Override
    public void begin(Dao.Config config) {
        dao.watch("quorum", "Gov.quorumNumerator");
        for (String each : List.of("alice", "bob", "deployer")) dao.watch("votes/" + each, "Token.getVotes", each);
    }

    @Override
    public Reply perform(Operation operation) {
        if (operation instanceof Dao.Transfer op) return dao.send(op.from(), "Token.transfer", op.to(), op.amount());
        if (operation instanceof Dao.Delegate op) return dao.send(op.from(), "Token.delegate", op.to());
        if (operation instanceof Dao.Vote op) return dao.send(op.by(), "Gov.castVote", id(op.motion()), op.side());
        if (operation instanceof Dao.Queue op) return dao.send("alice", "Gov.queue", terms(op.motion(), HASH));
        if (operation instanceof Dao.Execute op) return dao.send("alice", "Gov.execute", terms(op.motion(), HASH));
        if (operation instanceof Dao.Propose op) {
            dao.watch("state/" + op.motion().value(), "Gov.state", id(op.motion()));
            return dao.send("alice", "Gov.propose", terms(op.motion(), ""));
        }
        return dao.mine(((Dao.Mine) operation).elapsed());
    }

    private Object id(Dao.Motion motion) {
        return dao.read("Gov.hashProposal", terms(motion, HASH));
    }

    private Object[] terms(Dao.Motion motion, Object description) {
        var call = dao.encode("Gov.updateQuorumNumerator", motion.quorum());
        return new Object[] {List.of("Gov"), List.of(0), List.of(call), description};
    }
}
