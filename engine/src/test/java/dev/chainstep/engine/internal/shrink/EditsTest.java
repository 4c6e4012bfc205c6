package dev.chainstep.engine.internal.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.ChainOperation.Restart;
import dev.chainstep.model.ChainOperation.Rollback;
import dev.chainstep.model.Operation;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditsTest {
    private record Named(String name) implements Operation {}

    private static final Operation A = new Named("a");
    private static final Operation B = new Named("b");
    private static final Operation C = new Named("c");

    @Test
    void droppingAnUndoneStepMakesItsRollbackShallower() {
        assertThat(Edits.keep(List.of(A, B, new Restart(), C, new Rollback(2)), i -> i != 1))
                .containsExactly(A, new Restart(), C, new Rollback(1));
    }

    @Test
    void aRollbackWithNothingLeftToUndoGoes() {
        assertThat(Edits.keep(List.of(A, B, new Rollback(1), C), i -> i != 1)).containsExactly(A, C);
    }

    @Test
    void aLaterRollbackStillGoesBackToTheSamePoint() {
        assertThat(Edits.keep(List.of(A, B, C, new Rollback(1), new Rollback(1)), i -> i != 3))
                .containsExactly(A, B, C, new Rollback(2));
    }
}
