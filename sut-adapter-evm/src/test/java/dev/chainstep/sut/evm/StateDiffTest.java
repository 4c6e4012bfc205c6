package dev.chainstep.sut.evm;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.chainstep.sut.internal.json.JsonText;
import java.util.List;
import org.junit.jupiter.api.Test;

class StateDiffTest {
    private static final String SENDER = "0x" + "11".repeat(20);

    @Test
    void theSendersNonceAloneIsNoChange() {
        assertThat(diff("{'pre':{'SENDER':{'balance':'0x0'}},'post':{'SENDER':{'nonce':1}}}")
                        .isEmpty())
                .isTrue();
    }

    @Test
    void aCreatedContractGetsItsCodeAndEtherAndLosesThemAgain() {
        StateDiff diff = diff("""
                {'pre':{'SENDER':{'balance':'0x9'}},
                 'post':{'SENDER':{'balance':'0x4','nonce':1},'0xc':{'balance':'0x5','nonce':1,'code':'0xfe'}}}""");

        assertThat(diff.mayChangeCode()).isTrue();
        assertThat(shown(diff.redo()))
                .containsExactly(
                        "anvil_setBalance[" + SENDER + ", 0x4]",
                        "anvil_setBalance[0xc, 0x5]",
                        "anvil_setCode[0xc, 0xfe]",
                        "anvil_setNonce[0xc, 0x1]");
        assertThat(shown(diff.undo()))
                .containsExactly(
                        "anvil_setBalance[" + SENDER + ", 0x9]",
                        "anvil_setBalance[0xc, 0x0]",
                        "anvil_setCode[0xc, 0x]",
                        "anvil_setNonce[0xc, 0x0]");
    }

    @Test
    void aDestroyedContractLosesItsCode() {
        StateDiff diff = diff("{'pre':{'0xc':{'balance':'0x0','nonce':1,'code':'0xfe'}},'post':{}}");
        assertThat(shown(diff.redo())).containsExactly("anvil_setCode[0xc, 0x]", "anvil_setNonce[0xc, 0x0]");
    }

    private static StateDiff diff(String trace) {
        return new StateDiff(JsonText.parse(trace.replace('\'', '"').replace("SENDER", SENDER)), Hex.address(SENDER));
    }

    private static List<String> shown(List<Request> requests) {
        return Lists.transform(requests, request -> request.method() + request.parameters());
    }
}
