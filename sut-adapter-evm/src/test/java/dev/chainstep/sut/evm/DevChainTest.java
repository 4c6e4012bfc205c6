package dev.chainstep.sut.evm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.evm.internal.abi.Hex;
import dev.chainstep.sut.evm.internal.node.Wire;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevChainTest {
    private static final Address ALICE = MockNode.address(0xa11ce);

    private final DevChain chain = DevChain.embedded();
    private final Address vault = chain.deploy(ALICE, Vault.CODE);

    @Test
    void secondsAndBlocksMoveApart() {
        long start = chain.timestamp();
        chain.send(ALICE, Call.to(vault, VaultSut.LOCK, BigInteger.TEN));
        chain.advance(1000, 119);
        Result early = chain.send(ALICE, Call.to(vault, VaultSut.RELEASE));
        assertThat(early.revert().arguments("TooEarly(uint256)"))
                .contains(Tuple.singleton(BigInteger.valueOf(start + 120)));
        assertThat(early.revert().arguments("Other(uint256)")).isEmpty();

        chain.advance(0, 1);
        assertThat(chain.send(ALICE, Call.to(vault, VaultSut.RELEASE)).ok()).isTrue();
        assertThat(chain.block()).isEqualTo(1001);
    }

    @Test
    void aViewFollowsEveryBlockFieldAndBalanceThatItRead() {
        Result first = seen();
        chain.advance(2, 5);
        assertThat(seen().number(0)).isEqualTo(3);
        assertThat(seen().number(1)).isEqualTo(first.number(1).add(BigInteger.valueOf(5)));
        assertThat(seen().number(4)).isNotEqualTo(first.number(4));
        chain.setGasLimit(1_000_000);
        assertThat(seen().number(2)).isEqualTo(1_000_000);
        chain.setBaseFee(BigInteger.TWO);
        assertThat(seen().number(3)).isEqualTo(2);
        chain.setPrevRandao(BigInteger.TEN);
        assertThat(seen().number(4)).isEqualTo(10);
        chain.setBalance(vault, BigInteger.ONE);
        assertThat(seen().number(5)).isEqualTo(1);
    }

    @Test
    void aCallCannotUseMoreGasThanContractsSeeAsTheLimit() {
        assertThat(seen().number(2)).isEqualTo(DevChain.NETWORK_GAS_LIMIT);
        assertThat(chain.send(ALICE, Call.to(vault, Vault.BURN, BigInteger.valueOf(10_000_000)))
                        .ok())
                .isTrue();
        assertThatThrownBy(() -> chain.send(ALICE, Call.to(vault, Vault.BURN, BigInteger.valueOf(17_000_000))))
                .isInstanceOf(SutFailure.class)
                .hasMessageContaining("burn ran out of gas");
    }

    @Test
    void eventsAreDecodedAndCanBeToldApartByTheirContract() {
        Result result = chain.send(ALICE, Call.to(vault, VaultSut.LOCK, BigInteger.TEN));
        assertThat(result.events(Vault.LOCKED)).containsExactly(Tuple.of(ALICE, BigInteger.TEN));
        assertThat(result.events(vault, Vault.LOCKED)).hasSize(1);
        assertThat(result.events(ALICE, Vault.LOCKED)).isEmpty();
    }

    @Test
    void aCallWithTooLittleEtherIsRefusedAndChangesNothing() {
        chain.setBalance(ALICE, BigInteger.ONE);
        int before = chain.mark();
        Call lock = Call.to(vault, VaultSut.LOCK, BigInteger.TEN);
        assertThat(chain.send(ALICE, lock.paying(BigInteger.TWO)).revert().lacksEther())
                .isTrue();
        assertThat(chain.mark()).isEqualTo(before);
        assertThat(chain.send(ALICE, lock.paying(BigInteger.ONE)).ok()).isTrue();
        assertThat(chain.balance(vault)).isEqualTo(1);
    }

    @Test
    void aContractAsSenderKeepsItsNonce() {
        Address first = chain.send(vault, Call.to(vault, Vault.SPAWN)).address();
        Address second = chain.send(vault, Call.to(vault, Vault.SPAWN)).address();
        assertThat(List.of(first, second, Hex.ZERO_ADDRESS)).doesNotHaveDuplicates();
    }

    @Test
    void aContractOfAnySizeCanBeDeployedAndOneThatRevertsGivesNoVerdict() {
        assertThat(chain.deploy(ALICE, Wire.bytes("0x620200005ff3"))).isNotEqualTo(vault);
        assertThatThrownBy(() -> chain.deploy(ALICE, Wire.bytes("0x5f5ffd")))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining("the constructor reverted with no data");
    }

    @Test
    void aPrecompileThatIsLackingGivesNoVerdictAndNamesTheNodeBackEnd() {
        assertThatThrownBy(() -> chain.send(ALICE, Call.to(vault, Vault.FORWARD, MockNode.address(10), new byte[192])))
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContainingAll("KZG", "DevChain.onNode");
    }

    @Test
    void aMissingFunctionGivesNoVerdictUnlessAProxyLeadsToIt() {
        String forward = "365f5f375f5f365f73" + vault.toString().substring(2) + "5af400";
        Address proxy = chain.deploy(ALICE, Wire.bytes("0x7f" + forward + "5f5260205ff3"));
        assertThat(chain.has(Call.to(proxy, VaultSut.RELEASE))).isTrue();
        assertThatThrownBy(() -> chain.send(ALICE, Call.to(proxy, Function.parse("missing()"))))
                .hasMessageContaining("has no function missing()");
        assertThatThrownBy(() -> chain.call(Call.to(ALICE, VaultSut.RELEASE)))
                .hasMessageContaining("there is no contract");
    }

    @Test
    void aChainStartsFromAStateDump(@TempDir Path folder) throws IOException {
        Path dump = Files.writeString(folder.resolve("state.json"), """
                {"block":{"number":"0x7","timestamp":"0x64","basefee":5,"blob_excess_gas_and_price":{"blob_gasprice":1}},
                 "accounts":{"%s":{"nonce":1,"balance":"0x9","code":"0x5f545f5260205ff3","storage":{"0x0":"0x2a"}}},
                 "blocks":[{"header":{}}]}""".formatted(ALICE));
        DevChain loaded = DevChain.fromDump(dump);

        assertThat(loaded.call(Call.to(ALICE, Function.parse("any()", "(uint256)")))
                        .number())
                .isEqualTo(42);
        assertThat(loaded.balance(ALICE)).isEqualTo(9);
        assertThat(List.of(loaded.baseBlock(), loaded.timestamp())).containsExactly(7L, 112L);

        Files.writeString(dump, Files.readString(dump).replace("0x2a", "forty-two"));
        assertThatThrownBy(() -> DevChain.fromDump(dump))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("state.json:2: not a state dump");
    }

    private Result seen() {
        return chain.call(Call.to(vault, Vault.SEEN));
    }
}
