package dev.chainstep.properties.quorum.actions;

import dev.chainstep.model.quorum.OperatorId;
import dev.chainstep.model.quorum.QuorumId;
import dev.chainstep.properties.Draw;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Whom and what a trace has been busy with. Actions come back to it half of the time, so that a deposit aimed at a
 * threshold is followed by the call that tests it, and one quorum changes several times in a block.
 */
final class Focus {
    static final Function<Draw, Focus> OF_TRACE = Focus::new;

    /** The share of calls that are careless, in a hundred. */
    final int carelessness;

    OperatorId operator = new OperatorId(0);
    QuorumId quorum = new QuorumId(0);

    @Nullable
    OperatorId target;

    private Focus(Draw draw) {
        carelessness = draw.among(3, 10, 20, 40);
    }
}
