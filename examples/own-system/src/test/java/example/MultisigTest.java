package example;

import dev.chainstep.model.*;
import dev.chainstep.properties.*;
import dev.chainstep.sut.*;
import io.vavr.collection.HashSet;
import net.jqwik.api.Example;

public class MultisigTest implements SystemProvider {
    static final HashSet<Long> NOBODY = HashSet.empty();

    record Config(int threshold, int delay) {}

    record Propose(Ref creates) implements Creation {}

    record Approve(Ref proposal, long owner) implements Operation {}

    record Execute(Ref proposal) implements Operation {}

    record Mine(long elapsed) implements ClockOperation {
        public Mine withElapsed(long blocks) {
            return new Mine(blocks);
        }
    }

    record Proposal(Value id, String status, HashSet<Long> approvers, long since) {}

    record State(Config config, long block, IdMap<Proposal> proposals) {
        Answer<State> approve(Approve call) {
            Proposal old = proposals.get(call.proposal);
            if (old == null || !old.status.equals("pending")) return Answer.rejected("not-pending");
            HashSet<Long> owners = old.approvers.add(call.owner);
            String status = owners.size() >= config.threshold ? "queued" : "pending";
            return Answer.ok(with(call.proposal, old.id, status, owners));
        }

        Answer<State> execute(Execute call) {
            Proposal old = proposals.get(call.proposal);
            if (old == null || !old.status.equals("queued")) return Answer.rejected("not-queued");
            if (block < old.since + config.delay) return Answer.rejected("timelocked");
            State executed = with(call.proposal, old.id, "executed", old.approvers);
            return Answer.anyOf(Answer.ok(executed), Answer.rejected("call-failed")); // The callee may revert.
        }

        State with(Ref ref, Value id, String status, HashSet<Long> approvers) {
            return new State(config, block, proposals.put(ref, new Proposal(id, status, approvers, block)));
        }
    }

    public Suite<Config, State> suite() {
        var model = RuleModel.named("multisig", Config.class, config -> new State(config, 0, IdMap.empty()))
                .withRule(Propose.class, (s, p) -> Answer.okWithResult(id -> s.with(p.creates, id, "pending", NOBODY)))
                .withRule(Approve.class, State::approve)
                .withRule(Execute.class, State::execute)
                .withRule(Mine.class, (s, mine) -> Answer.ok(new State(s.config, s.block + mine.elapsed, s.proposals)))
                .withKeys(View.eachNamed(State::proposals, Proposal::id, View.key("proposal/*", Proposal::status)));
        return Suite.of(model).withSut(WalletSut::new);
    }

    static class WalletSut implements Sut<Config> {
        Wallet wallet;

        public void start(Config config) {
            wallet = new Wallet(config.threshold, config.delay);
        }

        public Reply perform(Operation operation) {
            try {
                if (operation instanceof Propose) return Reply.ok().withResult(wallet.propose());
                if (operation instanceof Approve call) wallet.approve("" + call.proposal.result(), call.owner);
                if (operation instanceof Execute call) wallet.execute("" + call.proposal.result());
                if (operation instanceof Mine mine) wallet.mine(mine.elapsed);
                return Reply.ok();
            } catch (Wallet.Revert revert) {
                return Reply.rejected(revert.getMessage());
            }
        }

        public Observation observe() {
            Observation state = new Observation();
            wallet.statuses().forEach((id, status) -> state.put("proposal/" + id, status));
            return state;
        }
    }

    @Example
    void theWalletFollowsTheModel() {
        suite().check();
    }
}
