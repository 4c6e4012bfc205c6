package dev.chainstep.properties.update.requirements;

import static java.util.Objects.requireNonNull;

import dev.chainstep.engine.internal.partial.Unreported;
import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.update.Kind;
import dev.chainstep.model.update.Status;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateKeys;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import io.vavr.collection.Seq;
import io.vavr.collection.Vector;
import io.vavr.control.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says why a status changed, and what to mark on a timeline. */
public final class UpdateNarrator implements Narrator {
    @Override
    public List<String> explain(Transition change) {
        KeyPattern kind = change.key().pattern();
        List<String> lines = new ArrayList<>();
        try {
            if (kind == UpdateKeys.SIP || kind == UpdateKeys.IMPL) {
                explain(change, lines);
            }
        } catch (Unreported e) {
            lines.add("More cannot be said: " + e.getMessage() + ".");
        }
        return lines;
    }

    private static void explain(Transition change, List<String> lines) {
        if (change.from() == null) {
            Optional.ofNullable(Revelation.of(change))
                    .map(UpdateNarrator::firstPeriod)
                    .ifPresent(lines::add);
        } else if (Shown.newVerdict(change) != null) {
            for (Step step : change.ended().steps()) {
                Optional.ofNullable(Ballots.tallyOf(step, change.key()))
                        .ifPresent(tally -> lines.add(tally.toString()));
            }
        }
        if (Shown.from(change) == Status.BEING_ENDORSED) {
            for (Step step : change.ended().steps()) {
                EndorsementTally tally = EndorsementTally.in(step);
                if (tally != null && (tally.surelyHeld(step) || Shown.wonEndorsement(Shown.to(change)))) {
                    lines.add(tally.toString());
                }
            }
        }
        if (Revelation.kindOf(change) instanceof Kind.Protocol terms && Shown.to(change) != null) {
            whyItMoved(change, new Contender(change.key(), terms, requireNonNull(Shown.to(change))))
                    .ifPresent(lines::add);
        }
    }

    @Override
    public Optional<String> tell(Step step) {
        Seq<Object> tallies = Vector.ofAll(Ballots.talliedIn(step)).map(Ballots.Result::tally);
        tallies = tallies.appendAll(Option.of(EndorsementTally.in(step)));
        return tallies.isEmpty() ? Optional.empty() : Optional.of(tallies.mkString(" "));
    }

    @Override
    public List<Mark> marks(Branch branch) {
        return TimelineMarks.of(branch);
    }

    @Override
    public List<KeyPattern> lanes() {
        return List.of(UpdateKeys.SIP, UpdateKeys.IMPL, UpdateKeys.VERSION.pattern());
    }

    @Override
    public List<Edge> edges() {
        return Stream.of(
                        StatusGraph.COMMIT.edges(UpdateKeys.SIP_COMMIT),
                        StatusGraph.SIP.edges(UpdateKeys.SIP),
                        StatusGraph.COMMIT.edges(UpdateKeys.IMPL_COMMIT),
                        StatusGraph.IMPL.edges(UpdateKeys.IMPL))
                .flatMap(List::stream)
                .toList();
    }

    private static String firstPeriod(Revelation revelation) {
        if (revelation.periodEnd(1) == revelation.periodStart(1)) {
            return "Its voting periods have no slot, so nobody can vote.";
        } else if (revelation.tallySlot(1) > UpdateConfig.LAST_SLOT) {
            return "Voting opens at slot " + revelation.periodStart(1) + ", and never ends.";
        }
        long first = revelation.periodStart(1);
        long last = revelation.periodEnd(1) - 1;
        return "Voting is open in " + (first == last ? "slot " + first : "slots " + first + " to " + last)
                + ", and tallied at slot " + revelation.tallySlot(1) + ".";
    }

    private static Optional<String> whyItMoved(Transition change, Contender protocol) {
        Step step = change.step();
        return Optional.ofNullable(
                switch (protocol.status()) {
                    case QUEUED -> whyItWaits(protocol, step);
                    case BEING_ENDORSED ->
                        "It has the lowest version in the queue, and supersedes the current protocol. Its safety lag ends at slot "
                                + step.after(UpdateKeys.SAFETY_LAG_END) + ".";
                    case ACTIVATED ->
                        "An epoch began, and version " + protocol.version() + " replaced version "
                                + step.before(UpdateKeys.VERSION) + ".";
                    case CANCELED -> whyItWasCanceled(change, protocol);
                    case UNSUPPORTED -> whyItIsUnsupported(change, protocol);
                    default -> null;
                });
    }

    private static @Nullable String whyItWaits(Contender protocol, Step step) {
        Lineup lineup = Lineup.after(step);
        Contender ahead =
                lineup.front().isEmpty() ? lineup.head() : lineup.front().head();
        if (ahead != null && !ahead.equals(protocol)) {
            return "It waits behind " + ahead + ".";
        }
        return protocol.supersedesCurrent(step)
                ? null
                : "It waits for its predecessor. " + protocol.predecessorAgainstCurrent(step);
    }

    private static @Nullable String whyItWasCanceled(Transition change, Contender protocol) {
        Admissions admitted = Lineup.admittedIn(change.step());
        Key cancellation = admitted.cancelledBy().get(change.key().id(0));
        if (cancellation != null) {
            return "The cancellation " + cancellation + ", which names it, was approved.";
        }
        return admitted.hasRivalOf(change, protocol.terms())
                ? "Another protocol of version " + protocol.version() + " was approved."
                : null;
    }

    private static @Nullable String whyItIsUnsupported(Transition change, Contender protocol) {
        Step step = change.step();
        Contender scheduled = Lineup.after(step).scheduled();
        if (Shown.from(change) == Status.ACTIVATED) {
            return "Protocol " + step.after(UpdateKeys.PROTOCOL) + " replaced it.";
        } else if (protocol.isStranded(step)) {
            return "It is stranded. " + protocol.predecessorAgainstCurrent(step);
        }
        return scheduled == null
                ? null
                : "The version that it supersedes is about to be replaced by " + scheduled + ".";
    }
}
