package dev.chainstep.sut.evm.quorum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chainstep.sut.BadInputException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeploymentFileTest {
    private static final String KEY = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80";
    private static final String GOOD = """
            {
              "rpc": "http://127.0.0.1:8545",
              "coordinator": "0x5FbDB2315678afecb367f032d93F642f64180aa3",
              "avsDirectory": "0xe7f1725e7734ce288f8367e1bb143e90bb3f0512",
              "pauser": "0x00000000000000000000000000000000000000a1",
              "churnApproverKey": "0xKEY",
              "strategies": ["0x00000000000000000000000000000000000000b1", "0x00000000000000000000000000000000000000b2"],
              "shares": "stand-in",
              "reverts": {"Full(uint8)": "quorum-full"}
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aFileSavedOnWindowsReadsTheSame() throws IOException {
        Deployment deployment = read("\ufeff" + GOOD.replace("\n", "\r\n"));

        assertThat(deployment.churnApprover()).hasToString("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266");
        assertThat(deployment.strategies()).hasSize(2);
        assertThat(deployment.core()).isEmpty();
        assertThat(deployment.toString()).doesNotContain(KEY).doesNotContain(new BigInteger(KEY, 16).toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "coordinator"  | "cordinator"           | 3: unknown field "cordinator"; did you mean "coordinator"?
            0xe7f1         | 0xe7f                  | 4: avsDirectory: expected an address
            a1"            | 00"                    | 5: pauser: the address is zero
            http://        | ws://                  | 2: rpc: expected an HTTP URL
            "rpc"          | "state":"s.json", "rpc" | 2: state: a dump takes the place of a node
            "shares"       | "backEnd":"nod", "shares" | 8: backEnd
            b2"            | b1"                    | 7: strategies: an address is listed twice
            "stand-in"     | "standin"              | 8: unknown shares "standin"; did you mean "stand-in"?
            "stand-in"     | "core"                 | 1: the field "strategyManager" is missing
            quorum-full    | quorum-ful             | 9: reverts: unknown reason "quorum-ful"; did you mean
            Full(uint8)    | Full(uint8 q)          | 9: reverts: "Full(uint8 q)" is not the signature
            "shares"       | "gasLimit":5, "shares" | 8: gasLimit: expected at least
            "stand-in",    | "stand-in"             | 9: not valid JSON
            "0xKEY"        | "0xKEY0"               | 6: churnApproverKey: expected a private key
            "0xKEY"        | KEY                    | 6: not valid JSON
            "0xKEY"        | ["0xKEY"]              | 6: churnApproverKey: expected a private key
            "stand-in"     | "0xKEY"                | 8: unknown shares
            "quorum-full"  | ["0xKEY"]              | 9: reverts: expected a string
            """)
    void aMistakeIsNamedWithItsLineAndWithoutTheKey(String right, String wrong, String complaint) {
        assertThatThrownBy(() -> read(GOOD.replace(right, wrong)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("deployment.json:" + complaint)
                .hasMessageNotContaining(KEY.substring(0, 12))
                .hasNoCause();
    }

    @Test
    void aMissingFileIsNamed() {
        String file = folder.resolve("absent.json").toString();
        assertThatThrownBy(() -> DeploymentFile.read(file)).hasMessage(file + ": no such file or folder");
        assertThatThrownBy(() -> DeploymentFile.read("")).hasMessageContaining("--sut evm:deployment.json");
    }

    private Deployment read(String text) throws IOException {
        return DeploymentFile.read(Files.writeString(folder.resolve("deployment.json"), text.replace("KEY", KEY))
                .toString());
    }
}
