package dev.chainstep.evm.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateTestCaseTest {
    /** The contract stores 1. Of the price of 3 for each of 43,105 gas, 2 are burnt. */
    private static final String RIGHT = """
            {fork:'Prague', env:{currentBaseFee:'0x2', currentGasLimit:'0xfffff', currentCoinbase:'0xcb'},
             pre:{'0xaa':{balance:'0x100000'}, '0xcc':{code:'0x60015f55'}},
             tx:{sender:'0xaa', to:'0xcc', nonce:'0x0', data:'0x', gasLimit:'0xffff', maxFeePerGas:'0x9', maxPriorityFeePerGas:'0x1'},
             post:{'0xaa':{nonce:'0x1', balance:'0xe06dd'}, '0xcb':{balance:'0xa861'}, '0xcc':{storage:{'0x0':'0x1'}}},
             gasUsed:'0xa861', logsHash:'0x1dcc4de8dec75d7aab85b567b6ccd41ad312451b948a7413f0a142fd40d49347'}""";

    @Test
    void aTransactionPaysItsFees() {
        assertThat(differenceOf(RIGHT)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            '0x0':'0x1'      | '0x0':'0x2'            | the state
            0xe06dd          | 0xe06de                | the state
            gasUsed:'0xa861' | gasUsed:'0x1'          | 43105 gas
            0x1dcc           | 0x2dcc                 | wrong logs
            gasUsed          | rejected:'x', gasUsed  | accepted despite
            nonce:'0x0'      | nonce:'0x1'            | a wrong nonce
            '0xffff'         | '0x5207'               | intrinsic cost
            '0x9'            | '0x1'                  | below the base fee
            '0x100000'       | '0x1'                  | too little ether
            """)
    void aWrongExpectationIsFound(String right, String wrong, String complaint) {
        assertThat(differenceOf(RIGHT.replace(right, wrong))).get().asString().contains(complaint);
    }

    private static Optional<String> differenceOf(String text) {
        JsonObject both = JsonParser.parseString(text).getAsJsonObject();
        return new StateTestCase(both, both).difference();
    }
}
