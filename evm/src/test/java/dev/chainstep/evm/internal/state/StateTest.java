package dev.chainstep.evm.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StateTest {
    private static final Word ACCOUNT = Word.of(7);

    private final State state = new State(Source.EMPTY);

    @Test
    void anyMarkCanBeRestoredFromAnyOther() {
        Random random = new Random(1);
        List<Map.Entry<Mark, Object>> archive = new ArrayList<>(List.of(Map.entry(state.mark(), state.snapshot())));
        for (int i = 0; i < 2000; i++) {
            Map.Entry<Mark, Object> kept = archive.get(random.nextInt(archive.size()));
            state.restore(kept.getKey());
            assertThat(state.snapshot()).isEqualTo(kept.getValue());
            state.set(slot(random.nextInt(8)), Word.of(random.nextInt(3)));
            state.setBalance(Word.of(random.nextInt(3)), Word.of(i));
            archive.add(Map.entry(state.mark(), state.snapshot()));
        }
    }

    @Test
    void marksAndFootprintsStayRightWhenIdleCellsAreLetGo() {
        Mark start = state.mark();
        Cell<Word> first = slot(0);
        Footprint footprint = state.footprintOf(() -> state.get(first));
        state.set(first, Word.ONE);
        Mark written = state.mark();
        state.restore(start);
        for (int key = 1; key < 200_000; key++) {
            slot(key);
            state.begin();
        }
        assertThat(slot(0)).isNotSameAs(first);

        state.restore(written);
        assertThat(state.get(slot(0))).isEqualTo(Word.ONE);
        assertThat(footprint.holds()).isFalse();
    }

    @Test
    void aFootprintHoldsWhileWhatWasReadHasItsValue() {
        Footprint footprint =
                state.footprintOf(() -> state.set(slot(1), state.get(slot(0)).plus(Word.ONE)));
        assertThat(state.snapshot()).isEmpty();
        state.set(slot(2), Word.ONE);
        assertThat(footprint.holds()).isTrue();
        state.set(slot(0), Word.ONE);
        assertThat(footprint.holds()).isFalse();
        state.set(slot(0), Word.of(0));
        assertThat(footprint.holds()).isTrue();
    }

    @Test
    void changesAreThoseThatLast() {
        state.set(slot(0), Word.ONE);
        Mark before = state.mark();
        state.set(slot(0), Word.MAX);
        state.set(slot(0), Word.ONE);
        state.setBalance(ACCOUNT, Word.ONE);
        assertThat(state.changesSince(before)).isEqualTo(Map.of(Place.of(Place.Kind.BALANCE, ACCOUNT), Word.ONE));
    }

    @CanIgnoreReturnValue
    private Cell<Word> slot(int key) {
        return state.slot(state.account(ACCOUNT), Word.of(key));
    }
}
