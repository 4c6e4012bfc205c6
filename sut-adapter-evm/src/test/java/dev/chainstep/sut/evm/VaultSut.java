package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.sut.Reply;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** A user's own contract under a user's own operations. docs/evm-nodes.md quotes it. */
final class VaultSut extends ContractSut<VaultSut.Config> {
    record Config(int users) {}

    record Lock(int user, BigInteger amount) implements Operation {}

    record Release(int user) implements Operation {}

    record Wait(long blocks) implements Operation {}

    static final Function LOCK = Function.parse("lock(uint256)");
    static final Function RELEASE = Function.parse("release()");
    static final Function LOCKED = Function.parse("locked(address)", "(uint256)");

    static final Reverts REVERTS = Reverts.none()
            .containing(new Outcome("nothing-locked"), "nothing to release")
            .error(new Outcome("too-early"), "TooEarly(uint256)")
            .panic(new Outcome("overflow"), Revert.OVERFLOW);

    final Address vault;
    private List<Address> users = List.of();

    VaultSut(byte[] creationCode) {
        super(DevChain.embedded(), REVERTS);
        vault = chain.deploy(Account.named("owner").address(), creationCode);
    }

    @Override
    protected void begin(Config config) {
        users = IntStream.range(0, config.users())
                .mapToObj(user -> Account.named("user " + user).address())
                .toList();
    }

    @Override
    protected Reply act(Operation operation) {
        if (operation instanceof Lock lock) {
            return send(users.get(lock.user()), Call.to(vault, LOCK, lock.amount()));
        } else if (operation instanceof Release release) {
            return send(users.get(release.user()), Call.to(vault, RELEASE));
        }
        chain.advance(((Wait) operation).blocks());
        return Reply.ok();
    }

    @Override
    public Observation observe() {
        Observation seen = new Observation().put("block", chain.block());
        Reads reads = chain.reads();
        for (int user = 0; user < users.size(); user++) {
            String key = "locked/" + user;
            reads.add(Call.to(vault, LOCKED, users.get(user)), result -> seen.put(key, result.number()));
        }
        reads.run();
        return seen;
    }
}
