package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Spares a source its round trips. Most slots that it has yet to fetch are zero, so work goes on as if they were, and
 * they are fetched together afterwards. If one is not zero, the work is undone and done again.
 */
final class Guesses {
    private static final int MOST_AT_ONCE = 100;
    private static final int MOST_TRIES = 8;

    private static final class WrongGuess extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final State state;
    private final Source source;
    private final List<Cell<Word>> open = new ArrayList<>();
    private boolean allowed;

    Guesses(State state, Source source) {
        this.state = state;
        this.source = source;
    }

    /** A cell with what the source holds, or else with a guess at it. */
    Cell<Word> cellAt(Place slot) {
        if (!allowed || source.isAtHand(slot)) {
            return new Cell<>(slot, source.slot(slot.address(), slot.key()));
        } else if (open.size() == MOST_AT_ONCE && !wereRight()) {
            throw new WrongGuess();
        }
        Cell<Word> guess = new Cell<>(slot, Word.ZERO);
        open.add(guess);
        return guess;
    }

    <T> T allowedIn(Supplier<T> work) {
        Mark before = state.mark();
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            allowed = true;
            try {
                T result = work.get();
                if (wereRight()) {
                    return result;
                }
            } catch (RuntimeException e) {
                state.restore(before);
                if (wereRight()) {
                    throw e;
                }
            } finally {
                allowed = false;
            }
            state.restore(before);
            open.forEach(guess -> guess.correct(truthOf(guess)));
            open.clear();
        }
        return work.get();
    }

    private boolean wereRight() {
        if (open.isEmpty()) {
            return true;
        }
        source.fetch(open.stream().map(guess -> guess.place).toList());
        if (open.stream().allMatch(guess -> truthOf(guess).isZero())) {
            open.clear();
        }
        return open.isEmpty();
    }

    private Word truthOf(Cell<Word> guess) {
        return source.slot(guess.place.address(), guess.place.key());
    }
}
