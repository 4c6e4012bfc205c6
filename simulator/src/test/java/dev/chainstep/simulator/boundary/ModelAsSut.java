package dev.chainstep.simulator.boundary;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Observation;
import dev.chainstep.model.Operation;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.rules.BoundaryModel;
import dev.chainstep.model.boundary.rules.Ledger;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.internal.json.OperationForm;

/** The model behind the interface of the node, so that one test serves both. */
final class ModelAsSut implements Sut<BoundaryConfig> {
    static final BoundaryModel MODEL = new BoundaryModel();
    static final OperationForm OPERATIONS = new OperationForm(MODEL);

    private Ledger ledger;

    @Override
    public void start(BoundaryConfig config) {
        ledger = MODEL.initial(config);
    }

    @Override
    public Reply perform(Operation operation) {
        Ledger before = ledger;
        Answer.Exactly<Ledger> answer = (Answer.Exactly<Ledger>) MODEL.apply(before, operation);
        ledger = answer.nextOr(before);
        return Reply.of(answer.outcome()).withChanges(MODEL.view().changes(before, ledger));
    }

    @Override
    public Observation observe() {
        return MODEL.view().observe(ledger);
    }

    @Override
    public String toString() {
        return "the model";
    }
}
