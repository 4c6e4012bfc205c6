package dev.chainstep.simulator.boundary;

import dev.chainstep.model.Key;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.EpochPhase;
import dev.chainstep.sut.unit.Layout;
import dev.chainstep.sut.unit.WorkUnit;
import java.util.Set;

/** The ledger's three work units, and how their stores are laid out. */
public final class LedgerUnits {
    public static final Layout LAYOUT =
            Layout.of("account/**", "pending/**", "mir/**").and("log/*/reward/*", key -> key.id(1));

    /** The namespace of what shards add up for the global pass. */
    public static final String ACCUMULATORS = "tally";

    private LedgerUnits() {}

    /** The unit that is due in a phase of an epoch. Of the config it uses the constants, never the genesis state. */
    public static WorkUnit.Factory factory(EpochPhase dueIn, long epoch, BoundaryConfig config, Set<Fault> faults) {
        return (stores, shards) -> {
            LedgerUnit.Job job = new LedgerUnit.Job(dueIn, epoch, config, faults, stores, shards);
            return switch (dueIn) {
                case OPEN -> new RupdUnit(job);
                case REWARDED -> new EwrapUnit(job);
                case CLOSED -> new EstartUnit(job);
            };
        };
    }

    /** Where the unit that is due in a phase keeps its cursor. */
    public static Key cursorKey(EpochPhase dueIn) {
        return switch (dueIn) {
            case OPEN -> RupdUnit.CURSOR;
            case REWARDED -> EwrapUnit.CURSOR;
            case CLOSED -> EstartUnit.CURSOR;
        };
    }
}
