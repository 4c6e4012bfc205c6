package example;

import dev.chainstep.model.Answer;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Id;
import dev.chainstep.model.IdMap;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Range;
import dev.chainstep.model.RuleModel;
import dev.chainstep.model.View;
import io.vavr.collection.Map;
import io.vavr.collection.TreeMap;

/** The model: holders of 100 tokens vote on motions that change the quorum, and a timelock delays those that pass. */
record Dao(long block, int quorum, Map<Holder, Holding> holdings, IdMap<Proposal> proposals) {
    static final long VOTING_DELAY = 7_200;
    static final long VOTING_PERIOD = 50_400;
    static final long TIMELOCK = 14_400;

    record Config() {}

    enum Holder {
        ALICE,
        BOB,
        DEPLOYER
    }

    /** This and the next are in the order of the contracts' own. */
    enum Support {
        AGAINST,
        FOR,
        ABSTAIN
    }

    enum State {
        PENDING,
        ACTIVE,
        CANCELED,
        DEFEATED,
        SUCCEEDED,
        QUEUED,
        EXPIRED,
        EXECUTED
    }

    /** Motion 3 sets the quorum to 30 tokens. */
    record Motion(@Range(min = 0, max = 10) long value) implements Id {
        int quorum() {
            return 10 * (int) value;
        }
    }

    record Transfer(
            Holder from,
            Holder to,
            @Range(min = 0, max = 100) int amount) implements Operation {}

    record Delegate(Holder from, Holder to) implements Operation {}

    record Propose(Motion motion) implements Operation {}

    record Vote(Motion motion, Holder by, Support support) implements Operation {
        int side() {
            return support.ordinal();
        }
    }

    record Queue(Motion motion) implements Operation {}

    record Execute(Motion motion) implements Operation {}

    record Mine(@Range(min = 1, max = 100_000) long elapsed) implements ClockOperation {
        @Override
        public Mine withElapsed(long blocks) {
            return new Mine(blocks);
        }
    }

    record Holding(int balance, Holder delegate) {}

    /** What counts for a proposal is fixed when its voting begins. */
    record Snapshot(int quorum, Map<Holder, Integer> votes) {}

    /** It stays in its state until the block {@code until} is over; or, if queued, until that block is reached. */
    record Proposal(State state, long until, Snapshot snapshot, Map<Holder, Support> ballots) {
        Proposal become(State next, long last) {
            return new Proposal(next, last, snapshot, ballots);
        }

        int votes(Support side) {
            return ballots.foldLeft(
                    0, (sum, cast) -> cast._2 == side ? sum + snapshot.votes.getOrElse(cast._1, 0) : sum);
        }

        boolean passes() {
            return votes(Support.FOR) + votes(Support.ABSTAIN) >= snapshot.quorum
                    && votes(Support.FOR) > votes(Support.AGAINST);
        }
    }

    static final Model<Config, Dao> MODEL = RuleModel.named("governor", Config.class, Dao::genesis)
            .withRule(Transfer.class, Dao::transfer)
            .withRule(Delegate.class, Dao::delegate)
            .withRule(Propose.class, Dao::propose)
            .withRule(Vote.class, Dao::vote)
            .withRule(Queue.class, Dao::queue)
            .withRule(Execute.class, Dao::execute)
            .withRule(Mine.class, Dao::mine)
            .withKeys(View.key("quorum", Dao::quorum))
            .withKeys(View.eachEntry(Dao::votes, View.key("votes/*", votes -> votes)))
            .withKeys(View.each(Dao::proposals, View.key("state/*", proposal -> proposal.state.ordinal())));

    static Dao genesis(Config config) {
        Map<Holder, Holding> holdings = TreeMap.of(
                Holder.ALICE, new Holding(60, Holder.ALICE),
                Holder.BOB, new Holding(30, Holder.BOB),
                Holder.DEPLOYER, new Holding(10, Holder.DEPLOYER));
        return new Dao(0, 40, holdings, IdMap.empty());
    }

    Answer<Dao> transfer(Transfer call) {
        if (holdings.get(call.from).get().balance < call.amount) return Answer.rejected("erc20-insufficient-balance");
        return Answer.ok(credit(call.from, -call.amount).credit(call.to, call.amount));
    }

    Answer<Dao> delegate(Delegate call) {
        return Answer.ok(with(call.from, new Holding(holdings.get(call.from).get().balance, call.to)));
    }

    Answer<Dao> propose(Propose call) {
        if (proposals.contains(call.motion)) return Answer.rejected("governor-unexpected-proposal-state");
        return Answer.ok(with(call.motion, new Proposal(State.PENDING, block + VOTING_DELAY, null, TreeMap.empty())));
    }

    Answer<Dao> vote(Vote call) {
        Proposal old = proposals.get(call.motion);
        if (old == null || old.state != State.ACTIVE) return refusal(old);
        if (old.ballots.containsKey(call.by)) return Answer.rejected("governor-already-cast-vote");
        Map<Holder, Support> ballots = old.ballots.put(call.by, call.support);
        return Answer.ok(with(call.motion, new Proposal(old.state, old.until, old.snapshot, ballots)));
    }

    Answer<Dao> queue(Queue call) {
        Proposal old = proposals.get(call.motion);
        if (old == null || old.state != State.SUCCEEDED) return refusal(old);
        return Answer.ok(with(call.motion, old.become(State.QUEUED, block + TIMELOCK)));
    }

    Answer<Dao> execute(Execute call) {
        Proposal old = proposals.get(call.motion);
        if (old == null || old.state != State.QUEUED) return refusal(old);
        if (block < old.until) return Answer.rejected("timelock-unexpected-operation-state");
        Dao changed = new Dao(block, call.motion.quorum(), holdings, proposals);
        return Answer.ok(changed.with(call.motion, old.become(State.EXECUTED, block)));
    }

    Answer<Dao> mine(Mine tick) {
        long now = block + tick.elapsed;
        return Answer.ok(new Dao(now, quorum, holdings, proposals.mapValues(proposal -> at(now, proposal))));
    }

    Proposal at(long now, Proposal old) {
        if (old.state == State.PENDING && now > old.until) {
            return at(
                    now,
                    new Proposal(State.ACTIVE, old.until + VOTING_PERIOD, new Snapshot(quorum, votes()), old.ballots));
        } else if (old.state == State.ACTIVE && now > old.until) {
            return old.become(old.passes() ? State.SUCCEEDED : State.DEFEATED, now);
        }
        return old;
    }

    Map<Holder, Integer> votes() {
        return holdings.foldLeft(
                holdings.mapValues(holding -> 0),
                (votes, entry) -> votes.put(entry._2.delegate, entry._2.balance, Integer::sum));
    }

    static Answer<Dao> refusal(Proposal proposal) {
        return Answer.rejected(
                proposal == null ? "governor-nonexistent-proposal" : "governor-unexpected-proposal-state");
    }

    Dao credit(Holder holder, int amount) {
        Holding old = holdings.get(holder).get();
        return with(holder, new Holding(old.balance + amount, old.delegate));
    }

    Dao with(Holder holder, Holding holding) {
        return new Dao(block, quorum, holdings.put(holder, holding), proposals);
    }

    Dao with(Motion motion, Proposal proposal) {
        return new Dao(block, quorum, holdings, proposals.put(motion, proposal));
    }
}
