package example;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.SipId;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.NewOperationAction;

final class AskAboutSip extends NewOperationAction<UpdateState, AskAboutSip.QuerySip> {
    record QuerySip(SipId sip) implements Operation {}

    @Override
    public QuerySip generate(UpdateState state, Draw draw) {
        return new QuerySip(new SipId(draw.between(0, 9)));
    }

    @Override
    public Answer<UpdateState> rule(UpdateState state, QuerySip query) {
        var status = state.sips().statuses().get(query.sip());
        return status == null
                ? Answer.rejected("unknown-sip")
                : Answer.ok(state).returning(status);
    }
}
