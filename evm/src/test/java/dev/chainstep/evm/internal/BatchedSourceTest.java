package dev.chainstep.evm.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.AccountState;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.state.Place;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.UnsupportedException;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Runs code on a source whose slots 1 to 20 each hold the next number, and which counts its round trips. */
class BatchedSourceTest implements Source {
    private static final Word CONTRACT = Word.of(1000);
    private static final String RETURN_IT = " 0 MSTORE 32 0 RETURN";
    private static final String CALL_KZG = " 0 0 192 0 10 60000 STATICCALL";

    private final State state = new State(this);
    private final Machine machine = new Machine(state, Fork.OSAKA);
    private final Set<Word> fetched = new HashSet<>();
    private int trips;

    @Override
    public AccountState account(Word address) {
        return new AccountState(1, Word.ZERO, Code.NONE, Map.of());
    }

    @Override
    public Word slot(Word address, Word key) {
        trips += fetched.add(key) ? 1 : 0;
        return key.isZero() || key.clamped() > 20 ? Word.ZERO : key.plus(Word.ONE);
    }

    @Override
    public boolean isAtHand(Place slot) {
        return fetched.contains(slot.key());
    }

    @Override
    public void fetch(List<Place> slots) {
        trips += fetched.addAll(slots.stream().map(Place::key).toList()) ? 1 : 0;
    }

    @Test
    void slotsThatAreZeroComeTogether() {
        assertThat(run("30 SLOAD 31 SLOAD 32 SLOAD 7 33 SSTORE 33 SLOAD")).isEqualTo(7);
        assertThat(trips).isEqualTo(1);
    }

    @Test
    void aSlotThatIsNotZeroIsWrittenOnceAndRolledBackToItsOwnValue() {
        Mark start = state.mark();
        assertThat(run("30 SLOAD 1 ADD 30 SSTORE 5 SLOAD 30 SLOAD ADD DUP 5 SSTORE"))
                .isEqualTo(7);
        state.restore(start);
        assertThat(run("5 SLOAD")).isEqualTo(6);
    }

    @Test
    void slotsThatLeadToEachOtherTakeNoMoreTripsThanOneByOne() {
        assertThat(run("1" + " SLOAD".repeat(20))).isEqualTo(21);
        assertThat(trips).isEqualTo(20);
    }

    @Test
    void aScanThatOnlyAWrongGuessKeepsGoingIsCutShort() {
        assertThat(run("1 JUMPDEST 100 ADD DUP SLOAD 1 SLOAD OR ISZERO 2 JUMPI"))
                .isEqualTo(101);
        assertThat(fetched).hasSizeLessThanOrEqualTo(100);
    }

    @Test
    void onlyWhatTheTrueSlotsLeadToCanThrow() {
        assertThat(run("2 SLOAD 17 JUMPI" + CALL_KZG + " JUMPDEST 1")).isEqualTo(1);
        assertThatThrownBy(() -> run("30 SLOAD 17 JUMPI" + CALL_KZG)).isInstanceOf(UnsupportedException.class);
    }

    private long run(String code) {
        state.setCode(CONTRACT, Code.of(Assembly.of(code + RETURN_IT)));
        Request request = Request.of(Word.of(5000), CONTRACT, Word.ZERO, Bytes.NONE, 10_000_000);
        return Word.of(state.inBatches(() -> machine.send(request, null)).output())
                .w0();
    }
}
