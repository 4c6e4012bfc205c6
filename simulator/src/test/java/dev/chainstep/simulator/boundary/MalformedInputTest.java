package dev.chainstep.simulator.boundary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.model.Value;
import dev.chainstep.model.boundary.BoundaryConfig;
import dev.chainstep.model.boundary.BoundaryKeys;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MalformedInputTest {
    private static final String CONFIG = """
            {"epoch":10,"shards":4,"slotsPerEpoch":400,"activeSlotCoeff":"0.05","maxSupply":"1000","reserves":"500",
             "treasury":"100","fees":"7","keyDeposit":"2","poolDeposit":"5","drepDeposit":"5","proposalDeposit":"1",
             "drepActivity":2,"proposalLifetime":1,"params":{"protocol":7,"d":"0","rho":"0.003","tau":"0.2","k":5,"a0":"0.3"},
             "accounts":[{"id":1,"utxo":"84","pool":3},{"id":200,"utxo":"300"}],
             "pools":[{"id":3,"operator":1,"owners":[1],"pledge":"8","cost":"3","margin":"0.02","prevBlocks":19}]}""";

    @Test
    void aConfigMayLeaveNoFloat() {
        LedgerNode node = new LedgerNode(Set.of());
        node.start(RecordForm.read(BoundaryConfig.class, JsonText.parse(CONFIG)));
        assertThat(node.observe().toMap()).containsEntry(BoundaryKeys.FLOAT, Value.amount(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "84"                | "85"                | the float is negative
            "reserves":"500"    | "reserves":"1000"   | reserves must be less than maxSupply
            400                 | 99                  | must be 5 or more
            "shards":4          | "shards":0          | shards must divide 256
            "shards":4          | "shards":3          | shards must divide 256
            "id":200            | "id":1              | account 1 is listed twice
            "pool":3            | "pool":4            | account 1 names pool 4, which is not listed
            [1]                 | [1,1]               | owners must ascend
            "0.02"              | "1.02"              | margin must lie in 0..1
            "protocol":7        | "protocol":11       | protocol must lie in 2..10
            "k":5               | "k":0               | k must be 1 or more
            "fees":"7"          | "fees":"-7"         | fees must be 0 or more
            "epoch":10          | "epoch":99999999999 | epoch must lie in
            """)
    void anInvalidConfigIsRefusedWithItsCause(String good, String bad, String cause) {
        assertThatThrownBy(() -> RecordForm.read(BoundaryConfig.class, JsonText.parse(CONFIG.replace(good, bad))))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"action":"payFees","amount":"-1"}                                        | amount must be 0 or more
            {"action":"setParams","params":{"tau":"3/2"}}                             | tau must lie in 0..1
            {"action":"mint","pool":1,"blocks":-1}                                    | blocks must lie in
            {"action":"rupd","epoch":1,"shards":-4}                                   | shards must be 0 or more
            {"action":"rupd","epoch":1,"crashes":[{}]}                                | either "after" or "commit"
            {"action":"ewrap","epoch":1,"crashes":[{"after":"load"}]}                 | after load needs a "shard"
            {"action":"estart","epoch":1,"crashes":[{"after":"finalize","shard":1}]}  | "shard" goes only with
            """)
    void aMalformedOperationIsRefusedWithItsCause(String operation, String cause) {
        assertThatThrownBy(() -> ModelAsSut.OPERATIONS.read(JsonText.parse(operation)))
                .hasMessageContaining(cause);
    }
}
