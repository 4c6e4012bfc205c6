package dev.chainstep.engine.internal.world;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state of a SUT that has kept a step which a rollback undid. Where no key shows that step, only a later one can
 * give such a SUT away, and the search has to find which.
 *
 * @param cause the kind of the step that was kept
 * @param shows whether the last step has told it from the right state
 */
record Ghost<S>(S state, long cause, boolean shows) {

    /** After the steps that the model has just been through; null if it cannot be followed. */
    @Nullable
    Ghost<S> after(Model<?, S> model, List<Operation> operations, Answer.Exactly<S> last, S right) {
        S at = state;
        Answer.Exactly<S> own = last;
        try {
            for (Operation operation : operations) {
                if (!(model.apply(at, operation) instanceof Answer.Exactly<S> answer)) {
                    return null;
                }
                at = answer.nextOr(at);
                own = answer;
            }
            boolean alike = own.outcome().equals(last.outcome())
                    && Objects.equals(own.result(), last.result())
                    && model.view().changes(right, at).size() == 0;
            return new Ghost<>(at, cause, !alike);
        } catch (RuntimeException | AssertionError notMeantForThisState) {
            return null;
        }
    }
}
