package dev.chainstep.properties.boundary;

import dev.chainstep.model.Key;
import dev.chainstep.model.KeyPattern;
import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.model.boundary.UnitRun;
import dev.chainstep.properties.Narrator;
import dev.chainstep.properties.invariant.Branch;
import dev.chainstep.properties.invariant.Step;
import dev.chainstep.properties.invariant.Transition;
import dev.chainstep.simulator.boundary.LedgerUnits;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.Shard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Tells how a unit was carried out, in which shard a key lay, and where an amount came from. Time is in steps. */
final class BoundaryNarrator implements Narrator {
    private static final int OWNERS_SHOWN = 5;

    @Override
    public String timeUnit() {
        return "step";
    }

    @Override
    public List<String> explain(Transition transition) {
        Step step = transition.step();
        if (!(step.operation() instanceof UnitRun unit)) {
            return List.of();
        }
        UnitStory story = new UnitStory(unit, step);
        Key key = transition.key();
        List<String> lines = new ArrayList<>(List.of(story.told()));
        int keyByte = LedgerUnits.LAYOUT.keyByte(key);
        if (keyByte != Layout.GLOBAL) {
            lines.add(key + " lies in " + story.shardsOf(keyByte) + ".");
        }
        if (step.branch().support().observes() == null && unit.dueIn() == EpochPhase.OPEN) {
            if (BoundaryKeys.PENDING_LEADER.matches(key)
                    || BoundaryKeys.PENDING_MEMBER.matches(key)
                    || BoundaryKeys.LOG_POOL.matches(key)) {
                explainPool(key.id(1), unit, step, story).ifPresent(lines::add);
            }
            lines.add("Rewards follow the last epoch's parameters: " + step.before(BoundaryKeys.PREV_PARAMS) + ".");
        }
        return lines;
    }

    private static Optional<String> explainPool(long id, UnitRun unit, Step step, UnitStory story) {
        Value pool = step.before(BoundaryKeys.POOL_GO.key(id));
        Value row = step.after(BoundaryKeys.LOG_POOL.key(unit.epoch(), id));
        if (pool == null || row == null) {
            return Optional.empty();
        }
        String owners = pool.field("owners").asList().stream()
                .limit(OWNERS_SHOWN)
                .map(owner -> "; owner " + owner + " lies in "
                        + story.shardsOf(Math.floorMod(owner.asLong(), Shard.KEY_BYTES)))
                .collect(Collectors.joining());
        return Optional.of(
                "Pool %s pledged %s, and its owners hold %s of its stake of %s%s. It earned %s with a block count of %s, at a cost of %s and a margin of %s."
                        .formatted(
                                id,
                                pool.field("pledge"),
                                row.field("ownerStake"),
                                row.field("stake"),
                                owners,
                                row.field("reward"),
                                row.field("blocks"),
                                pool.field("cost"),
                                pool.field("margin")));
    }

    @Override
    public List<Mark> marks(Branch branch) {
        List<Mark> marks = new ArrayList<>();
        for (Step step : branch.steps()) {
            for (Transition change : step.transitions()) {
                if (change.key().equals(BoundaryKeys.EPOCH)) {
                    marks.add(Mark.at(step, null, "epoch", "epoch " + change.to() + " opens"));
                }
            }
            if (step.accepted()
                    && step.operation() instanceof UnitRun unit
                    && !unit.crashes().isEmpty()) {
                marks.add(Mark.at(step, null, "crash", new UnitStory(unit, step).told()));
            }
        }
        return marks;
    }

    @Override
    public List<Edge> edges() {
        KeyPattern phase = BoundaryKeys.PHASE.pattern();
        return List.of(
                new Edge(phase, "open", "rewarded"),
                new Edge(phase, "rewarded", "closed"),
                new Edge(phase, "closed", "open"),
                new Edge(BoundaryKeys.LOG_PROPOSAL, null, "enacted"),
                new Edge(BoundaryKeys.LOG_PROPOSAL, null, "dropped"));
    }

    @Override
    public Optional<String> tell(Step step) {
        return step.accepted() && step.operation() instanceof UnitRun unit
                ? Optional.of(new UnitStory(unit, step).told())
                : Optional.empty();
    }
}
