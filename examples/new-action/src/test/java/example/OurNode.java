package example;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.VoteSip;
import dev.chainstep.simulator.update.UpdateNodes;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import java.util.Set;

/** Stands for your node: the built-in one, with a query and a bug of its own. */
class OurNode implements Sut<UpdateConfig> {
    private static final boolean BUG = Boolean.getBoolean("bug");

    private final Sut<UpdateConfig> node = new UpdateNodes().create(Set.of());

    @Override
    public void start(UpdateConfig config) throws Exception {
        node.start(config);
    }

    @Override
    public Reply perform(Operation operation) throws Exception {
        if (operation instanceof AskAboutSip.QuerySip query) {
            Value status = observe().toMap().get(UpdateKeys.SIP.key(query.sip()));
            return status == null ? Reply.rejected("unknown-sip") : Reply.ok().withResult(status);
        }
        if (BUG && operation instanceof VoteSip vote) { // The planted bug: a voter's id is cut to 32 bits.
            Participant voter = new Participant(vote.voter().value() & 0xffffffffL);
            return node.perform(new VoteSip(vote.sip(), voter, vote.vote(), vote.signed()));
        }
        return node.perform(operation);
    }

    @Override
    public Observation observe() throws Exception {
        return node.observe();
    }
}
