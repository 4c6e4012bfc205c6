package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Check;
import dev.chainstep.properties.invariant.Requirement;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import io.vavr.collection.List;

/** U14, U15, U18 and U19: which protocols wait, and which goes first. */
final class QueueOrder {
    static final Requirement U14 = Requirement.named(
                    "U14",
                    "At most one protocol is the candidate or scheduled, and its version is below every queued version.")
            .onTransition(UpdateKeys.IMPL, (change, check) -> {
                if (Lineup.entering(change) == null) {
                    return;
                }
                Lineup lineup = Lineup.after(change.step());
                check.that(
                        lineup.front().size() <= 1, () -> lineup.front().mkString("", " and ", " are ahead at once."));
                Contender head = lineup.head();
                if (head != null && lineup.front().nonEmpty()) {
                    Contender first = lineup.front().head();
                    check.that(first.version() < head.version(), () -> first + " is ahead of " + head + ".");
                }
            });

    static final Requirement U15 = Requirement.named(
                    "U15", "A candidate returns to the queue only in a slot in which a lower version is approved.")
            .onTransition(UpdateKeys.IMPL, (change, check) -> {
                Contender back = Shown.from(change) == Status.BEING_ENDORSED ? Lineup.entering(change) : null;
                if (back != null && back.status() == Status.QUEUED) {
                    IdMap<Integer> approved = Lineup.admittedIn(change.step()).protocols();
                    check.that(
                            !approved.isEmpty() && approved.entryAt(0).id() < back.version(),
                            () -> back + " lost its candidacy " + Shown.when(change.step())
                                    + ", and no lower version was approved.");
                }
            });

    static final Requirement U18 = Requirement.named(
                    "U18",
                    "No queued protocol is stranded, and the head of the queue is promoted as soon as it can be, unless a cancellation has just made way for it.")
            .onTransition(UpdateKeys.IMPL, (change, check) -> {
                Contender entering = Shown.to(change) == Status.QUEUED ? Lineup.entering(change) : null;
                if (entering != null) {
                    isNotStranded(entering, change.step(), check);
                }
            })
            .onTransition(
                    UpdateKeys.PROTOCOL.pattern(),
                    (change, check) -> Lineup.after(change.step())
                            .queue()
                            .forEachEntry((version, queued) -> isNotStranded(queued.head(), change.step(), check)))
            .onAction(Tick.class, (tick, step, check) -> promotesTheHead(step, check));

    static final Requirement U19 = Requirement.named(
                    "U19",
                    "Queued, candidate and scheduled protocols all have different versions. A protocol is canceled only in a slot in which its version is approved again, or a cancellation that names it is approved.")
            .onTransition(UpdateKeys.IMPL, QueueOrder::hasItsVersionAlone)
            .onTransition(UpdateKeys.IMPL, QueueOrder::isCanceledWithCause);

    private QueueOrder() {}

    private static void isNotStranded(Contender queued, Step step, Check check) {
        check.that(!queued.isStranded(step), () -> queued + " is stranded. " + queued.predecessorAgainstCurrent(step));
    }

    private static void promotesTheHead(Step tick, Check check) {
        Lineup lineup = Lineup.after(tick);
        Contender head = lineup.front().isEmpty() && tick.timeAfter() > tick.timeBefore() ? lineup.head() : null;
        if (head != null && head.supersedesCurrent(tick)) {
            check.that(
                    !Lineup.admittedIn(tick).cancelledBy().isEmpty(),
                    () -> head
                            + " heads the queue and supersedes the current protocol, and there is no candidate at slot "
                            + tick.timeAfter() + ".");
            if (tick.spansSeveralSlots()) {
                check.unchecked();
            }
        }
    }

    private static void hasItsVersionAlone(Transition change, Check check) {
        Contender entering = Lineup.entering(change);
        if (entering != null) {
            Lineup lineup = Lineup.after(change.step());
            int holders =
                    lineup.queue().getOrElse(entering.version(), List.empty()).size();
            holders += lineup.front().nonEmpty() && lineup.front().head().version() == entering.version() ? 1 : 0;
            check.that(
                    holders <= 1,
                    () -> entering + " shares its version with another protocol that is queued or ahead.");
        }
    }

    private static void isCanceledWithCause(Transition change, Check check) {
        if (Shown.to(change) == Status.CANCELED) {
            Admissions admitted = Lineup.admittedIn(change.step());
            check.that(
                    Revelation.kindOf(change) instanceof Kind.Protocol terms
                            && (admitted.hasRivalOf(change, terms)
                                    || admitted.cancelledBy()
                                            .contains(change.key().id(0))),
                    () -> change.key() + " was canceled " + Shown.when(change.step())
                            + ", and neither its version nor a cancellation of it was approved.");
        }
    }
}
