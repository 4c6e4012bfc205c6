package example;

import dev.chainstep.model.Answer;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Creation;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Ref;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import io.vavr.collection.HashSet;

/** The model: a proposal is queued once enough owners approve it, and may be executed after a delay. */
record Multisig(Config config, long block, IdMap<Proposal> proposals) {
    record Config(int threshold, int delay) {}

    record Proposal(Value id, String status, HashSet<Long> approvers, long since) {}

    record Propose(Ref creates) implements Creation {}

    record Approve(Ref proposal, long owner) implements Operation {}

    record Execute(Ref proposal) implements Operation {}

    record Mine(long elapsed) implements ClockOperation {
        @Override
        public Mine withElapsed(long blocks) {
            return new Mine(blocks);
        }
    }

    static final Model<Config, Multisig> MODEL = RuleModel.named("multisig", Config.class, Multisig::genesis)
            .withRule(Propose.class, Multisig::propose)
            .withRule(Approve.class, Multisig::approve)
            .withRule(Execute.class, Multisig::execute)
            .withRule(Mine.class, (s, mine) -> Answer.ok(new Multisig(s.config, s.block + mine.elapsed, s.proposals)))
            .withKeys(View.eachNamed(Multisig::proposals, Proposal::id, View.key("proposal/*", Proposal::status)));

    static Multisig genesis(Config config) {
        return new Multisig(config, 0, IdMap.empty());
    }

    Answer<Multisig> propose(Propose call) {
        return Answer.okWithResult(id -> with(call.creates, new Proposal(id, "pending", HashSet.empty(), block)));
    }

    Answer<Multisig> approve(Approve call) {
        Proposal old = proposals.get(call.proposal);
        if (old == null || !old.status.equals("pending")) return Answer.rejected("not-pending");
        HashSet<Long> approvers = old.approvers.add(call.owner);
        String status = approvers.size() >= config.threshold ? "queued" : "pending";
        return Answer.ok(with(call.proposal, new Proposal(old.id, status, approvers, block)));
    }

    Answer<Multisig> execute(Execute call) {
        Proposal old = proposals.get(call.proposal);
        if (old == null || !old.status.equals("queued")) return Answer.rejected("not-queued");
        if (block < old.since + config.delay) return Answer.rejected("timelocked");
        Multisig executed = with(call.proposal, new Proposal(old.id, "executed", old.approvers, block));
        return Answer.anyOf(Answer.ok(executed), Answer.rejected("call-failed")); // The callee may revert.
    }

    Multisig with(Ref ref, Proposal proposal) {
        return new Multisig(config, block, proposals.put(ref, proposal));
    }
}
