package dev.chainstep.properties.update;

import dev.chainstep.model.update.ImplId;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.rules.Activation;
import dev.chainstep.model.update.rules.Candidate;
import dev.chainstep.model.update.rules.Protocol;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.List;

/** What an implementation proposes: mostly a protocol that can be activated, or one that just cannot. */
final class Kinds {
    private Kinds() {}

    static Kind draw(UpdateState state, Draw draw) {
        int roll = draw.below(100);
        if (roll < 4) {
            return new Kind.Application();
        } else if (roll
                < (state.activation().candidate() == null
                                && state.activation().queue().isEmpty()
                        ? 8
                        : 18)) {
            List<ImplId> targets = new ArrayList<>();
            for (int count = draw.among(0, 1, 1, 1, 1, 2, 2, 3); count > 0; count--) {
                targets.add(new ImplId(
                        draw.oneIn(5)
                                ? draw.between(0, Picks.newId(state, Role.IMPL))
                                : upcoming(state, draw).id()));
            }
            return new Kind.Cancellation(targets);
        }
        return protocol(state, draw);
    }

    private static Kind protocol(UpdateState state, Draw draw) {
        Protocol scheduled = state.activation().scheduled();
        Protocol settled =
                scheduled == null || draw.oneIn(5) ? state.activation().current() : scheduled;
        Protocol predecessor = draw.percent(45) ? settled : upcoming(state, draw);
        long id = predecessor.id();
        long base = predecessor.version();
        long version = base + draw.among(1, 1, 2, 2, 3);
        // What is wrong about a protocol that is still to come must be noticed later, so that is tried more often.
        return switch (draw.below(predecessor.equals(state.activation().current()) ? 24 : 8)) {
            case 0, 1 ->
                Kind.Protocol.of(
                        version, draw.oneIn(2) ? id + 1 : upcoming(state, draw).id(), base);
            case 2, 3 -> Kind.Protocol.of(version, id, Math.max(0, base - 1));
            case 4 -> Kind.Protocol.of(version + 1, id, base + 1);
            case 5 -> Kind.Protocol.of(Math.max(0, base - draw.below(2)), id, base);
            default -> Kind.Protocol.of(version, id, base);
        };
    }

    /** A protocol that is ahead, queued or still being voted on; the current one if none comes to hand. */
    private static Protocol upcoming(UpdateState state, Draw draw) {
        Activation activation = state.activation();
        Candidate candidate = activation.candidate();
        Protocol ahead = candidate == null ? activation.scheduled() : candidate.protocol();
        if (ahead != null && draw.percent(60)) {
            return ahead;
        } else if (!activation.queue().isEmpty() && draw.oneIn(2)) {
            return draw.oneOf(activation.queue()).value();
        } else if (!state.impls().polls().isEmpty()
                && Picks.recent(state.impls().polls(), draw).value().revelation() instanceof RevealImpl impl
                && impl.kind() instanceof Kind.Protocol kind) {
            return Protocol.of(impl.impl(), kind);
        }
        return ahead != null ? ahead : activation.current();
    }
}
