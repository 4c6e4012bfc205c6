package dev.chainstep.sut.evm.internal.backend;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.evm.internal.Transaction;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.instructions.Calls;
import dev.chainstep.evm.internal.state.AccountState;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.internal.node.Rpc;
import dev.chainstep.sut.evm.internal.node.Wire;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the embedded EVM to anvil, whose path {@code .ci/run} gives. {@code -Dworlds=N} makes it longer. */
@EnabledIfEnvironmentVariable(named = "CHAINSTEP_ANVIL", matches = ".+")
class DifferentialTest {
    private static final int WORLDS = Integer.getInteger("worlds", 20);
    private static final int REQUESTS = 12;
    private static final Word USER = Word.of(0xa11ce);
    private static final Word DELEGATOR = Word.of(0xdead);

    private Process anvil;

    @AfterEach
    void stop() {
        anvil.destroy();
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancun", "prague", "osaka"})
    void generatedProgramsEndAlikeOnBothBackEnds(String fork) throws IOException {
        Rpc rpc = start("--hardfork", fork);
        Origin origin = Origin.of(rpc).orElseThrow();
        Multiset<Status> ends = HashMultiset.create();
        for (int seed = 0; seed < WORLDS; seed++) {
            Random random = new Random(31L * fork.hashCode() + seed);
            try (Evm both = ConfirmedEvm.of(world(origin, random), rpc)) {
                Object start = both.mark();
                for (int i = 0; i < REQUESTS; i++) {
                    ends.add(both.send(request(random)).status());
                    if (random.nextInt(8) == 0) {
                        both.rollBackTo(start);
                    }
                }
            } catch (NoVerdictException e) {
                throw new AssertionError("world " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(ends.count(Status.SUCCESS)).isGreaterThan(ends.size() / 2);
        assertThat(ends).contains(Status.REVERT, Status.OUT_OF_GAS, Status.INSUFFICIENT_BALANCE);
    }

    @Test
    void underOptimismARevertIsNoSuccessAndAContractAsSenderCreatesTwice() throws IOException {
        try (Evm node = NodeEvm.take(start("--optimism"))) {
            node.set(BlockField.GAS_LIMIT, Word.of(1_000_000));
            Word creator = node.send(
                            Request.setUp(USER, null, Word.ZERO, Wire.bytes("0x695f5f5ff05f5260205ff35f52600a6016f3")))
                    .target();
            Word reverter = node.send(Request.setUp(USER, null, Word.ZERO, Wire.bytes("0x625f5ffd5f526003601df3")))
                    .target();
            Request create = Request.of(creator, creator, Word.ZERO, Bytes.NONE, 1_000_000);

            assertThat(Word.of(node.send(create).output())).isEqualTo(Calls.createdAddress(creator, 1));
            assertThat(Word.of(node.send(create).output())).isEqualTo(Calls.createdAddress(creator, 2));
            Object before = node.mark();
            assertThat(node.send(Request.of(USER, reverter, Word.ZERO, Bytes.NONE, 1_000_000))
                            .status())
                    .isEqualTo(Status.REVERT);
            assertThat(node.mark()).isSameAs(before);
        }
    }

    private static EmbeddedEvm world(Origin origin, Random random) {
        EmbeddedEvm evm = new EmbeddedEvm(origin);
        for (Word contract : Programs.CONTRACTS) {
            evm.state()
                    .put(
                            contract,
                            new AccountState(
                                    1,
                                    Word.of(random.nextInt(4)),
                                    Code.of(Programs.draw(random)),
                                    Map.of(Word.ONE, Word.ONE)));
        }
        if (origin.fork().isAtLeast(Fork.PRAGUE)) {
            evm.state().setCode(DELEGATOR, Code.delegatingTo(Programs.CONTRACTS.get(0)));
        }
        evm.setBalance(USER, Word.of(6));
        evm.set(BlockField.NUMBER, Word.of(1 + random.nextInt(400)));
        evm.set(BlockField.PREVRANDAO, Word.of(random.nextLong()));
        evm.set(BlockField.BASE_FEE, Word.of(random.nextInt(3)));
        evm.set(BlockField.GAS_LIMIT, Word.of(Transaction.GAS_CAP));
        return evm;
    }

    private static Request request(Random random) {
        Word contract = Programs.CONTRACTS.get(random.nextInt(Programs.CONTRACTS.size()));
        return Request.of(
                random.nextInt(6) == 0 ? contract : USER,
                random.nextInt(8) == 0 ? null : contract,
                Word.of(random.nextInt(4) == 0 ? random.nextInt(6) : 0),
                Programs.draw(random),
                random.nextInt(4) == 0 ? 120_000 : 2_000_000);
    }

    private Rpc start(String... options) throws IOException {
        List<String> command =
                Lists.newArrayList(System.getenv("CHAINSTEP_ANVIL"), "--host", "127.0.0.1", "--port", "0");
        command.addAll(List.of(options));
        anvil = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String listening = anvil.inputReader()
                .lines()
                .filter(line -> line.startsWith("Listening on "))
                .findFirst()
                .orElseThrow();
        Thread drain = new Thread(() -> anvil.inputReader().lines().forEach(line -> {}));
        drain.setUncaughtExceptionHandler((thread, closed) -> {});
        drain.start();
        return new Rpc(
                URI.create("http://" + listening.substring(listening.lastIndexOf(' ') + 1)), Duration.ofMinutes(1));
    }
}
