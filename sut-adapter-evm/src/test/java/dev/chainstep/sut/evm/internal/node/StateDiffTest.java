package dev.chainstep.sut.evm.internal.node;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.Place;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.internal.json.JsonText;
import org.junit.jupiter.api.Test;

class StateDiffTest {
    private static final Word CONTRACT = Word.of(0xc);

    @Test
    void aCreatedContractGetsItsCodeAndEtherAndHadNone() {
        StateDiff diff = diff("{'pre':{},'post':{'0xc':{'balance':'0x5','nonce':1,'code':'0xfe'}}}");

        assertThat(diff.after())
                .containsOnly(
                        entry(Place.of(Place.Kind.BALANCE, CONTRACT), Word.of(5)),
                        entry(Place.of(Place.Kind.NONCE, CONTRACT), 1L),
                        entry(Place.of(Place.Kind.CODE, CONTRACT), Code.of(Wire.bytes("0xfe"))));
        assertThat(diff.before().values()).containsOnly(Word.ZERO, 0L, Code.NONE);
    }

    @Test
    void aDestroyedContractLosesItsCodeAndStorage() {
        StateDiff diff =
                diff("{'pre':{'0xc':{'balance':'0x0','nonce':1,'code':'0xfe','storage':{'0x1':'0x2'}}},'post':{}}");
        assertThat(diff.after().values()).containsExactlyInAnyOrder(Code.NONE, 0L, Word.ZERO);
    }

    @Test
    void whatOptimismPaysItsFeeVaultIsNoChange() {
        assertThat(diff("{'pre':{},'post':{'0x4200000000000000000000000000000000000019':{'balance':'0x5'}}}")
                        .after())
                .isEmpty();
    }

    private static StateDiff diff(String trace) {
        return StateDiff.of(JsonText.parse(trace.replace('\'', '"')));
    }
}
