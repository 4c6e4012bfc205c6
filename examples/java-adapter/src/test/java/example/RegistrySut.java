package example;

import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.*;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;

final class RegistrySut implements Sut<UpdateConfig> {
    private Registry node;

    @Override
    public void start(UpdateConfig config) {
        node = new Registry(config.stabilityWindow(), config.startSlot());
    }

    @Override
    public Reply perform(Operation operation) {
        if (operation instanceof SubmitSip s)
            return Reply.okIf(node.commit(s.sip().value(), s.author().value(), s.signed()));
        if (operation instanceof RevealSip r)
            return Reply.okIf(node.reveal(r.sip().value(), r.author().value()));
        node.advance(((Tick) operation).slots());
        return Reply.ok();
    }

    @Override
    public Observation observe() {
        Observation state = new Observation();
        node.commits().forEach(c -> state.put("sipCommit/" + c.sip() + "/" + c.author(), node.status(c)));
        return state;
    }

    @Override
    public Support support() {
        return Support.DEFAULT.taking("tick", "submitSip", "revealSip").observing("sipCommit/**");
    }
}
