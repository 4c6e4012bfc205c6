package dev.chainstep.sut.evm.contracts.internal.world;

import com.google.common.base.Suppliers;
import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Explorer;
import dev.chainstep.engine.internal.explore.Guesses;
import dev.chainstep.engine.internal.explore.Signals;
import dev.chainstep.engine.internal.explore.World;
import dev.chainstep.properties.Draw;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import dev.chainstep.sut.evm.contracts.internal.chain.Violation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Draws the constructor's arguments. Where guesses seldom pass its checks, it first searches for some that do. */
public final class Deployer {
    private static final int WANTED = 48;
    private static final int MOST_EFFORT = 1_000_000;

    /** In ordinary steps, since the code of each try is new to the EVM. */
    private static final int COST = 30;

    private static final int GUESSES = 16;

    final Calls calls;

    private final Supplier<List<Deployment>> found;

    public Deployer(Scope scope) {
        calls = new Calls(scope);
        Project project = scope.project();
        found = Suppliers.memoize(
                () -> project.deploymentSchema().fields().isEmpty() ? List.of() : new Search(project).run());
    }

    /** Any thread may call it. */
    Deployment draw(Choices choices) {
        List<Deployment> known = found.get();
        int chosen = known.isEmpty()
                ? 0
                : choices.draw(Domain.options("deployment", 2 * known.size())).intValue();
        return chosen < known.size() ? known.get(chosen) : calls.deployment(choices);
    }

    /** A world whose one step deploys. The project alone decides what is found. */
    private final class Search implements World<Boolean> {
        private final Probe probe;
        private final Testbed testbed;
        private final Set<Deployment> taken = new LinkedHashSet<>();

        Search(Project project) {
            Tally unreported = new Tally(project);
            probe = new Probe(project, unreported, 0);
            testbed = new Testbed(project, unreported, probe, false);
        }

        /** Empty if guesses will do. */
        List<Deployment> run() {
            Choices guesses = new Guesses(Draw.seeded(1));
            if (IntStream.range(0, GUESSES).filter(i -> takes(guesses)).count() >= GUESSES / 4) {
                return List.of();
            }
            Explorer<Boolean> explorer = new Explorer<>(this, 1, GUESSES);
            for (long most = MOST_EFFORT; taken.size() < WANTED && explorer.spent() < most; ) {
                explorer.exploreUntil(explorer.spent() + 1);
                most = taken.isEmpty() ? most : Math.min(most, explorer.spent() + MOST_EFFORT / 10);
            }

            return List.copyOf(taken);
        }

        private boolean takes(Choices choices) {
            Deployment deployment = calls.deployment(choices);
            try {
                testbed.start(deployment);
                List<Violation> unused = testbed.brokenAtStart();
                taken.add(deployment);
                return true;
            } catch (DeclinedException e) {
                return false;
            }
        }

        @Override
        public int actions() {
            return 1;
        }

        @Override
        public Boolean start(Choices choices, Signals signals) {
            return true;
        }

        @Override
        public Step<Boolean> attempt(Boolean state, int action, Choices choices, Signals signals) {
            probe.signalTo(signals, new Agenda(0), new Agenda(0));
            signals.cost(COST);
            boolean isTaken = takes(choices);
            return new Step<>(true, Signals.mix(isTaken ? 1 : 0, 0), isTaken);
        }
    }
}
