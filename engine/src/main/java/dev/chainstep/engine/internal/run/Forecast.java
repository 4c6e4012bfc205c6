package dev.chainstep.engine.internal.run;

import dev.chainstep.model.Answer;
import dev.chainstep.model.Key;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.Value;
import dev.chainstep.model.View;
import dev.chainstep.properties.NoModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the model alone says of a test case. It costs no step of the SUT.
 *
 * @param outcomes one for each operation, up to the first that is malformed or in which the SUT has a say
 * @param ending the last outcome, and what the last step does to the watched keys; empty if the model did not get there
 */
public record Forecast(List<Outcome> outcomes, List<Object> ending) {
    static final Forecast MODEL_THROWS = new Forecast(List.of(), List.of("the model throws"));

    static <C extends Record, S> Forecast of(Model<C, S> model, TestCase<C> testCase, List<Key> watched) {
        if (model instanceof NoModel) {
            return new Forecast(List.of(), List.of());
        }
        View<S> view = model.view();
        ModelTrack<S> track = new ModelTrack<>(model, testCase.config());
        List<Outcome> outcomes = new ArrayList<>();
        S before = track.state();
        for (Operation operation : testCase.operations()) {
            before = track.state();
            if (!(track.answer(operation) instanceof Answer.Exactly<S> answer)) {
                return new Forecast(outcomes, List.of());
            }
            track.follow(operation, answer);
            outcomes.add(answer.outcome());
        }
        List<Object> ending = new ArrayList<>(outcomes.subList(Math.max(0, outcomes.size() - 1), outcomes.size()));
        if (!watched.isEmpty()) {
            Map<Key, Value> old = view.observe(before).toMap();
            Map<Key, Value> now = new HashMap<>(old);
            view.changes(before, track.state()).applyTo(now);
            for (Key key : watched) {
                Collections.addAll(
                        ending,
                        roughly(old.get(key)),
                        roughly(now.get(key)),
                        Objects.equals(old.get(key), now.get(key)));
            }
        }
        return new Forecast(outcomes, ending);
    }

    public boolean endsLike(Forecast other) {
        return ending.equals(other.ending);
    }

    /** A named state must stay what it is. An amount changes with every step that goes, so it need only be there. */
    private static Object roughly(@Nullable Value value) {
        return value instanceof Value.Text ? value : Boolean.valueOf(value != null);
    }
}
