package dev.chainstep.properties.update.requirements;

import dev.chainstep.model.IdMap;
import dev.chainstep.model.Operation;
import dev.chainstep.model.update.Participant;
import dev.chainstep.model.update.Role;
import dev.chainstep.model.update.UpdateConfig;
import dev.chainstep.model.update.UpdateOperation.CastVote;
import dev.chainstep.model.update.UpdateOperation.Endorse;
import dev.chainstep.model.update.UpdateOperation.SetStake;
import dev.chainstep.model.update.UpdateOperation.Tick;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.SecondRun;
import dev.chainstep.properties.invariant.SecondRun.Variant;
import dev.chainstep.properties.invariant.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** U23 to U25: changes to a trace that must change no observation. */
final class SecondRuns {
    /** A tick of up to so many slots is split into single ones, and a longer one into halves. */
    private static final int SHORT_TICK = 8;

    static final SecondRun U23 = SecondRun.named(
            "U23",
            "Config and accepted actions explain everything: a trace gives the same observations without its rejected actions, and with its ticks split or merged.",
            SecondRuns::withOtherTicksAndNoRejections);

    static final SecondRun U24 = SecondRun.named(
            "U24",
            "Stake counts and heads do not: splitting a participant's stake among several who vote and endorse as it did changes no observation.",
            SecondRuns::withStakeSplit);

    static final SecondRun U25 = SecondRun.named(
            "U25",
            "State grows with participants and not with traffic: repeating an accepted vote or endorsement at once changes no later observation.",
            SecondRuns::withRepeats);

    private SecondRuns() {}

    private static void withOtherTicksAndNoRejections(Branch first, Variant variant) {
        variant.describe("without its rejected actions, with adjacent ticks merged and lone ticks split");
        List<Step> ticks = new ArrayList<>();
        for (Step step : first.steps()) {
            if (step.accepted() && step.operation() instanceof Tick) {
                ticks.add(step);
            } else if (step.accepted()) {
                retime(ticks, variant);
                variant.repeat(step);
            }
        }
        retime(ticks, variant);
    }

    private static void retime(List<Step> ticks, Variant variant) {
        if (ticks.isEmpty()) {
            return;
        }
        Step last = ticks.get(ticks.size() - 1);
        long slots = last.timeAfter() - ticks.get(0).timeBefore();
        long piece = ticks.size() > 1 ? slots : slots <= SHORT_TICK ? 1 : (slots + 1) / 2;
        for (long left = slots; left > 0; left -= piece) {
            variant.perform(new Tick(Math.min(piece, left)));
        }
        variant.expectSameAs(last);
        ticks.clear();
    }

    private static void withRepeats(Branch first, Variant variant) {
        if (first.steps().stream().anyMatch(step -> step.accepted() && supporter(step.operation()) != null)) {
            variant.describe("with each accepted vote and endorsement sent twice");
            for (Step step : first.steps()) {
                if (step.accepted() && supporter(step.operation()) != null) {
                    variant.perform(step.operation());
                }
                variant.repeat(step);
            }
        }
    }

    /** Gives each participant a twin, whose id is the same plus an offset, and half of the stake. */
    private static void withStakeSplit(Branch first, Variant variant) {
        UpdateConfig config = first.genesis().config(UpdateConfig.class);
        long highest = highestParticipant(first, config);
        if (highest >= Long.MAX_VALUE / 2) {
            return;
        }
        long offset = highest + 1;
        UpdateConfig split = config;
        for (Role role : Role.values()) {
            split = split.withStake(role, halved(config.stake().of(role), offset));
        }
        variant.configure(split);
        variant.describe("with half of each participant's stake held by a twin, whose id is " + offset + " higher");
        for (Step step : first.steps()) {
            Participant supporter = supporter(step.operation());
            if (step.operation() instanceof SetStake change && step.accepted()) {
                // Emptied first, so that the total is never above both its old and its new value.
                Participant twin = new Participant(change.who().value() + offset);
                variant.perform(new SetStake(change.role(), twin, 0));
                variant.perform(new SetStake(change.role(), change.who(), change.stake() - change.stake() / 2));
                variant.substitute(step, new SetStake(change.role(), twin, change.stake() / 2));
                continue;
            } else if (supporter != null && step.accepted()) {
                variant.perform(by(new Participant(supporter.value() + offset), step.operation()));
            }
            variant.repeat(step);
        }
    }

    private static long highestParticipant(Branch first, UpdateConfig config) {
        long highest = 0;
        for (Role role : Role.values()) {
            highest = Math.max(highest, config.stake().of(role).nextId() - 1);
        }
        for (Step step : first.steps()) {
            Participant who = step.operation() instanceof SetStake change ? change.who() : supporter(step.operation());
            highest = who == null ? highest : Math.max(highest, who.value());
        }
        return highest;
    }

    private static IdMap<Long> halved(IdMap<Long> amounts, long offset) {
        IdMap<Long> split = IdMap.empty();
        for (IdMap.Entry<Long> held : amounts) {
            split = split.put(held.id(), held.value() - held.value() / 2).put(held.id() + offset, held.value() / 2);
        }
        return split;
    }

    private static @Nullable Participant supporter(Operation operation) {
        if (operation instanceof CastVote vote) {
            return vote.voter();
        }
        return operation instanceof Endorse endorse ? endorse.endorser() : null;
    }

    private static Operation by(Participant twin, Operation support) {
        if (support instanceof CastVote vote) {
            return CastVote.of(vote.role(), vote.proposal().value(), twin, vote.vote(), vote.signed());
        }
        return new Endorse(twin, ((Endorse) support).version());
    }
}
