package dev.chainstep.engine.internal.blocks;

import dev.chainstep.engine.internal.blocks.Sightings.Sighting;
import dev.chainstep.model.BlockOperation.Block;
import dev.chainstep.model.ClockOperation;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Draw;
import io.vavr.collection.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Fills blocks with what the user's Actions draw. A transaction that is off the branch returns, is replaced or waits. */
final class Miner<S> {
    /** How many of the latest transactions may still return. Older ones have been dropped. */
    private static final int REMEMBERED = 16;

    private static final int TRIES = 8;
    private static final int TRIES_AT_CONFLICT = 24;

    /** Thin blocks make small states with many forks; full ones get deep into the system's rules. */
    @SuppressWarnings("UnnecessaryLambda") // Draw.once knows it by its identity.
    private static final Function<Draw, Integer> FULLEST_BLOCK = draw -> draw.among(1, 2, 2, 4, 8);

    private final TreeModel<?, S> model;
    private final Predicate<Operation> taken;
    private final UserActions<S> actions;

    Miner(TreeModel<?, S> model, Predicate<Operation> taken, UserActions<S> actions) {
        this.model = model;
        this.taken = taken;
        this.actions = actions;
    }

    Block mine(Tree<S> tree, Node<S> parent, Draw draw) {
        return mine(tree, parent, draft -> {
            if (draw.oneIn(5)) {
                return;
            }
            int returning = draw.among(0, 50, 50, 100);
            for (Sighting<S> waiting : offBranch(tree, parent).reverse()) {
                if (draw.percent(returning)) {
                    draft.include(waiting.transaction());
                } else if (draw.oneIn(4)) {
                    replace(waiting.transaction(), draft, draw);
                }
            }
            for (int fresh = draw.between(draft.transactions().isEmpty() ? 1 : 0, draw.once(FULLEST_BLOCK));
                    fresh > 0;
                    fresh--) {
                addOne(draft, draw, TRIES, trial -> true);
            }
        });
    }

    Block mine(Tree<S> tree, Node<S> parent, Consumer<Draft<S>> fill) {
        long id = tree.nextId();
        Draft<S> draft = new Draft<>(model, taken, tree.seen(), model.begin(parent, id), parent.time());
        fill.accept(draft);
        return new Block(id, parent.id(), parent.height() + 1, draft.transactions());
    }

    /** A new transaction: valid at the tip, or after one that is off the branch, or in its place. Null if none is drawn. */
    @Nullable
    Operation unmined(Tree<S> tree, Draw draw) {
        List<Sighting<S>> others =
                draw.oneIn(6) ? tree.seen().newestFirst().take(REMEMBERED) : offBranch(tree, tree.tip());
        Sighting<S> other = others.isEmpty() || draw.oneIn(3) ? null : draw.oneOf(others);
        boolean rival = other != null && draw.oneIn(3);
        S state = other == null ? tree.tip().state() : rival ? other.before() : other.after();
        Draft<S> draft =
                new Draft<>(model, taken, tree.seen(), state, tree.tip().time());
        if (other != null && rival) {
            replace(other.transaction(), draft, draw);
        } else {
            addOne(draft, draw, TRIES, trial -> true);
        }
        return List.ofAll(draft.transactions())
                .headOption()
                .filter(first ->
                        !(first instanceof ClockOperation) && !tree.seen().hasHashOf(first))
                .getOrNull();
    }

    private List<Sighting<S>> offBranch(Tree<S> tree, Node<S> tip) {
        return tree.seen()
                .newestFirst()
                .take(REMEMBERED)
                .filter(seen -> !tip.onBranch().contains(seen.transaction()));
    }

    /** Two transactions conflict if the model accepts each, but not the one after the other. */
    private void replace(Operation waiting, Draft<S> draft, Draw draw) {
        if (model.after(draft.state(), waiting) != null) {
            addOne(
                    draft,
                    draw,
                    TRIES_AT_CONFLICT,
                    trial -> !trial.transactions().contains(waiting) && model.after(trial.state(), waiting) == null);
        }
    }

    private void addOne(Draft<S> draft, Draw draw, int tries, Predicate<Draft<S>> wanted) {
        for (int i = 0; i < tries; i++) {
            Draft<S> trial = draft.next();
            actions.playOne(trial, draw);
            if (!trial.transactions().isEmpty() && wanted.test(trial)) {
                trial.transactions().forEach(draft::include);
                return;
            }
        }
    }
}
