package dev.chainstep.properties.update;

import com.google.common.collect.Iterables;
import dev.chainstep.model.Answer;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Outcome;
import dev.chainstep.model.update.Rejections;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.Reveal;
import dev.chainstep.model.update.UpdateOperation.RevealImpl;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.model.update.Vote;
import dev.chainstep.model.update.rules.Candidate;
import dev.chainstep.model.update.rules.Distribution;
import dev.chainstep.model.update.rules.Poll;
import dev.chainstep.model.update.rules.Protocol;
import dev.chainstep.model.update.rules.UpdateModel;
import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.KnownDefect;
import io.vavr.collection.Vector;
import java.math.BigInteger;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The seven defects of IOHK's prototype, each as the condition under which it shows. */
final class PrototypeDefects {
    private static final UpdateModel MODEL = new UpdateModel();

    /** The two float thresholds have one cause, and are told apart by whether a {@code float} holds the total. */
    private static final long FLOAT_EXACT = 1 << 24;

    static final Vector<KnownDefect<UpdateState>> ALL = Vector.of(
            inSomeSlot("float-threshold-small", (before, after) -> floatThresholdDecides(before, after, true)),
            inSomeSlot("float-threshold-large", (before, after) -> floatThresholdDecides(before, after, false)),
            inSomeSlot(
                    "float-fifty-one",
                    (before, after) -> endorsementTallyDiffers(before, after, true, (long)
                            Math.ceil(0.51 * (double) before.stakes().endorser().total()))),
            new KnownDefect<>(
                    "version-not-increasing",
                    (state, operation) -> operation instanceof RevealImpl
                            && outcome(state, operation).equals(Rejections.VERSION_NOT_INCREASING)),
            inSomeSlot("stale-queue-entry", PrototypeDefects::strandsAProtocolThatNamesTheNewId),
            inSomeSlot(
                    "zero-stake-activation",
                    (before, after) -> talliedCandidate(before, after) != null
                            && before.stakes().endorser().total() == 0),
            new KnownDefect<>(
                    "period-end-overflow",
                    (state, operation) -> operation instanceof Reveal reveal
                            && reveal.votingPeriod()
                                            .slots()
                                            .add(BigInteger.valueOf(state.now()
                                                    + 2 * state.clock().window()))
                                            .bitLength()
                                    > Long.SIZE
                            && outcome(state, operation).isOk()));

    private PrototypeDefects() {}

    /** A defect that shows in a tick, as a condition on the states before and after one of its eventful slots. */
    private static KnownDefect<UpdateState> inSomeSlot(String name, BiPredicate<UpdateState, UpdateState> shows) {
        return new KnownDefect<>(name, (state, operation) -> {
            long end = operation instanceof Tick tick
                    ? Math.min(state.now(), UpdateConfig.LAST_SLOT - tick.slots()) + tick.slots()
                    : state.now();
            for (UpdateState before = state; before.nextEvent() <= end; ) {
                UpdateState after = answer(before, new Tick(before.nextEvent() - before.now()))
                        .nextOr(before);
                if (shows.test(before, after)) {
                    return true;
                }
                before = after;
            }
            return false;
        });
    }

    private static boolean floatThresholdDecides(UpdateState before, UpdateState after, boolean small) {
        float share = 0.5f * (before.config().adversarialStakeRatio().floatValue() + 1);
        for (Role role : Role.values()) {
            Distribution stake = before.stakes().of(role);
            long rounded = (long) Math.ceil(share * (float) stake.total());
            if ((stake.total() < FLOAT_EXACT) == small
                    && rounded != stake.threshold()
                    && (role == Role.ENDORSER
                            ? endorsementTallyDiffers(before, after, false, rounded)
                            : voteTallyDiffers(before, after, role, rounded))) {
                return true;
            }
        }
        return false;
    }

    private static boolean voteTallyDiffers(UpdateState before, UpdateState after, Role role, long wrongThreshold) {
        Distribution stake = before.stakes().of(role);
        for (Poll poll : before.proposals(role).polls().values()) {
            if (poll.tallySlot(after.clock()) == after.now()
                    && Stream.of(Vote.values())
                            .map(choice -> poll.stakeBehind(choice, stake))
                            .anyMatch(behind -> (behind > wrongThreshold) != (behind > stake.threshold()))) {
                return true;
            }
        }
        return false;
    }

    private static boolean endorsementTallyDiffers(
            UpdateState before, UpdateState after, boolean isFinal, long wrongThreshold) {
        Candidate candidate = talliedCandidate(before, after);
        if (candidate == null || candidate.facesFinalTally(after.clock()) != isFinal) {
            return false;
        }
        Distribution stake = before.stakes().endorser();
        long endorsed = candidate.stakeEndorsedBefore(after.clock().cutoff(), stake);
        return endorsed > 0
                && (endorsed >= wrongThreshold) != (endorsed >= candidate.stakeNeeded(after.clock(), stake));
    }

    private static @Nullable Candidate talliedCandidate(UpdateState before, UpdateState after) {
        return after.now() == after.clock().endorsementTally()
                ? before.activation().candidate()
                : null;
    }

    private static boolean strandsAProtocolThatNamesTheNewId(UpdateState before, UpdateState after) {
        Protocol current = after.activation().current();
        return !current.equals(before.activation().current())
                && Iterables.any(
                        before.activation().queue().values(),
                        queued -> queued.supersedes() == current.id() && queued.isStranded(current));
    }

    private static Outcome outcome(UpdateState state, Operation operation) {
        return answer(state, operation).outcome();
    }

    private static Answer.Exactly<UpdateState> answer(UpdateState state, Operation operation) {
        return (Answer.Exactly<UpdateState>) MODEL.apply(state, operation);
    }
}
