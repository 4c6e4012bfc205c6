package example;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Ref;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import example.Multisig.*;

/** The adapter. Each {@link Ref} that it gets holds the id that the wallet returned for that proposal. */
final class WalletSut implements Sut<Config> {
    private Wallet wallet;

    @Override
    public void start(Config config) {
        wallet = new Wallet(config.threshold(), config.delay());
    }

    @Override
    public Reply perform(Operation operation) {
        try {
            if (operation instanceof Propose) return Reply.ok().withResult(wallet.propose());
            if (operation instanceof Approve call) wallet.approve(id(call.proposal()), call.owner());
            if (operation instanceof Execute call) wallet.execute(id(call.proposal()));
            if (operation instanceof Mine mine) wallet.mine(mine.elapsed());
            return Reply.ok();
        } catch (Wallet.Revert revert) {
            return Reply.rejected(revert.getMessage());
        }
    }

    @Override
    public Observation observe() {
        Observation state = new Observation();
        wallet.statuses().forEach((id, status) -> state.put("proposal/" + id, status));
        return state;
    }

    private static String id(Ref proposal) {
        return proposal.result() == null ? "0x00000000" : proposal.result().asText();
    }
}
