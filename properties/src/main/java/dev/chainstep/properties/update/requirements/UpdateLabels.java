package dev.chainstep.properties.update.requirements;

import com.google.common.collect.Iterables;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Label;
import java.util.List;
import java.util.function.Predicate;

/** The deep and the narrow places that traces should reach. */
public final class UpdateLabels {
    private UpdateLabels() {}

    public static List<Label> all() {
        KeyPattern protocol = UpdateKeys.PROTOCOL.pattern();
        return List.of(
                Label.onTransition("activated", protocol, change -> true),
                Label.onTransition("two-activations", protocol, change -> Shown.number(change.from()) != 0),
                Label.onTransition(
                        "sip-approved", UpdateKeys.SIP, change -> Shown.newVerdict(change) == Status.APPROVED),
                impl("queued", Status.QUEUED),
                impl("canceled", Status.CANCELED),
                impl("activation-expired", Status.ACTIVATION_EXPIRED),
                Label.onTransition(
                        "candidate-displaced",
                        UpdateKeys.IMPL,
                        change -> Shown.to(change) == Status.QUEUED && Shown.from(change) == Status.BEING_ENDORSED),
                Label.onTransition(
                        "stranded-by-activation",
                        UpdateKeys.IMPL,
                        change -> Shown.to(change) == Status.UNSUPPORTED && Shown.from(change) == Status.QUEUED),
                votes(
                        "decided-in-later-period",
                        result -> result.tally().period() > 1
                                && result.verdict() != null
                                && result.verdict() != Status.EXPIRED),
                votes(
                        "votes-on-threshold",
                        result -> result.tally().leadingStake() > 0
                                && result.tally().leadingStake()
                                        == result.tally().electorate().threshold()),
                endorsements("endorsed-on-threshold", tally -> tally.endorsed() == tally.needed()),
                endorsements(
                        "endorsed-too-late",
                        tally -> tally.late() > 0
                                && !tally.schedules()
                                && tally.endorsed() + tally.late() >= tally.needed()),
                endorsements("final-threshold-decides", EndorsementTally::turnsOnFinalThreshold));
    }

    private static Label impl(String name, Status status) {
        return Label.onTransition(name, UpdateKeys.IMPL, change -> Shown.to(change) == status);
    }

    private static Label votes(String name, Predicate<Ballots.Result> reached) {
        return Label.onAction(name, Tick.class, (tick, step) -> Iterables.any(Ballots.talliedIn(step), reached::test));
    }

    private static Label endorsements(String name, Predicate<EndorsementTally> reached) {
        return Label.onAction(name, Tick.class, (tick, step) -> {
            EndorsementTally tally = EndorsementTally.in(step);
            return tally != null && reached.test(tally);
        });
    }
}
