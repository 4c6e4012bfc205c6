package dev.chainstep.sut.evm;

import com.esaulpaugh.headlong.abi.Address;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.SelfTimed;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * A SUT that is a set of contracts. A subclass turns operations into calls and views into an observation; this class
 * resets the chain, rolls it back, names the reasons for reverts and gives the node back.
 *
 * @param <C> the system's config
 */
public abstract class ContractSut<C> implements Sut<C>, SelfTimed {
    private static final int MOST_KINDS_LISTED = 20;

    protected final DevChain chain;

    private final Reverts reverts;
    private final Multiset<String> unmapped = LinkedHashMultiset.create();
    private final Deque<Integer> marksBeforeSteps = new ArrayDeque<>();

    protected ContractSut(DevChain chain, Reverts reverts) {
        this.chain = chain;
        this.reverts = reverts;
    }

    /** Prepares a trace, on a chain that is as the node was found. */
    protected void begin(C config) {}

    /** Performs one of the system's own operations. */
    protected abstract Reply act(Operation operation);

    /** Sends a transaction, and names its outcome. A revert that nothing maps is {@code rejected}, and is noted. */
    protected final Reply send(Address from, Call call) {
        Result result = chain.send(from, call);
        if (result.ok()) {
            return Reply.ok();
        }
        Optional<Outcome> reason = reverts.reasonFor(result.revert());
        if (reason.isEmpty()) {
            String kind = call.function().getName() + " reverted with " + result.revert();
            unmapped.add(unmapped.contains(kind) || unmapped.elementSet().size() < MOST_KINDS_LISTED ? kind : "others");
        }
        return Reply.of(reason.orElse(Outcome.REJECTED));
    }

    @Override
    public final void start(C config) {
        chain.reset();
        marksBeforeSteps.clear();
        begin(config);
    }

    @Override
    public final Reply perform(Operation operation) {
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
        return unmapped.entrySet().stream()
                .map(kind -> "unmapped revert, taken as a rejection for any reason (" + kind.getCount() + "x): "
                        + kind.getElement())
                .toList();
    }

    @Override
    public void close() {
        chain.close();
    }
}
