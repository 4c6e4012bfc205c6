package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.SelfTimed;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A SUT that is a set of contracts. A subclass turns operations into calls and views into an observation; this class
 * resets the chain, rolls it back, names the reasons for reverts  and closes it.
 *
 * @param <C> the system's config
 */
public abstract class ContractSut<C> implements Sut<C>, SelfTimed {
    private static final int MOST_KINDS_LISTED = 20;

    protected final DevChain chain;

    private final Reverts reverts;
    private final Multiset<String> unmapped = LinkedHashMultiset.create();
    private final Deque<Integer> marksBeforeSteps = new ArrayDeque<>();

    private String lastRevert = "";

    /** What the constructor of a subclass then does on the chain, such as deploying, lasts for every trace. */
    protected ContractSut(DevChain chain, Reverts reverts) {
        this.chain = chain;
        this.reverts = reverts;
        chain.setSettingUp(true);
    }

    /** Prepares a trace, on a chain that is as the constructor left it. This is set-up, with no limit on gas. */
    protected void begin(C config) {}

    /** Performs one of the system's own operations. */
    protected abstract Reply act(Operation operation);

    /** Sends a transaction, and names its outcome. */
    protected final Reply send(Address from, Call call) {
        return replyTo(chain.send(from, call));
    }

    /**
     * Names the outcome of a transaction. A revert that nothing maps is noted, and agrees only with those of the model's
     * reasons that nothing is mapped to.
     *
     * @throws SutFailure for a failed {@code assert} that nothing maps
     */
    protected final Reply replyTo(Result result) {
        if (result.ok()) {
            return Reply.ok();
        }
        Revert revert = result.revert();
        Optional<Outcome> reason = reverts.reasonFor(revert);
        if (reason.isPresent() || revert.lacksEther()) {
            return Reply.of(reason.orElse(Outcome.REJECTED));
        }
        String function = result.call().function().getName();
        if (revert.isPanic(Revert.ASSERTION)) {
            throw new SutFailure(SutFailure.Kind.ERROR, function + " failed an assert");
        }
        String kind = function + " reverted with " + revert;
        unmapped.add(unmapped.contains(kind) || unmapped.elementSet().size() < MOST_KINDS_LISTED ? kind : "others");
        lastRevert = kind + ", which nothing maps to a reason";
        return Reply.of(reverts.other());
    }

    @Override
    public final void start(C config) {
        chain.reset();
        marksBeforeSteps.clear();
        chain.setSettingUp(true);
        begin(config);
        chain.setSettingUp(false);
    }

    @Override
    public final Reply perform(Operation operation) {
        lastRevert = "";
        if (operation instanceof ChainOperation.Rollback rollback) {
            for (long undone = 0; undone < rollback.steps() && !marksBeforeSteps.isEmpty(); undone++) {
                chain.rollBackTo(marksBeforeSteps.pop());
            }
            return Reply.ok().withState(observe());
        }
        marksBeforeSteps.push(chain.mark());
        return act(operation);
    }

    @Override
    public abstract Observation observe();

    @Override
    public Support support() {
        return Support.DEFAULT.withRollback();
    }

    @Override
    public List<String> notes() {
        return Stream.concat(
                        chain.notes().stream(),
                        unmapped.entrySet().stream()
                                .map(kind ->
                                        "unmapped revert, taken as a rejection for any reason that has no mapping ("
                                                + kind.getCount() + "x): " + kind.getElement()))
                .toList();
    }

    @Override
    public String logTail() {
        return lastRevert;
    }

    @Override
    public void close() {
        chain.close();
    }
}
