package dev.chainstep.sut.evm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esaulpaugh.headlong.abi.Address;
import com.esaulpaugh.headlong.abi.Function;
import com.esaulpaugh.headlong.abi.Tuple;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.evm.internal.backend.ConfirmedEvm;
import dev.chainstep.sut.evm.internal.backend.EmbeddedEvm;
import dev.chainstep.sut.evm.internal.backend.Origin;
import dev.chainstep.sut.evm.internal.node.Rpc;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeTest {
    private static final Address CONTRACT = MockNode.address(0xabc);
    private static final Address PROXY = MockNode.address(0xdef);
    private static final Function NEXT = Function.parse("next(uint256)", "(uint256)");
    private static final Function NOTHING = Function.parse("nothing()");
    private static final Function MISSING = Function.parse("missing()");

    private static final Function STORE = Function.parse("store()");

    /** Adds one to slot 0, and returns it. */
    private static final String COUNTS = "0x5f54600101805f555f5260205ff3";

    private static final Address COUNTER = MockNode.address(0xc0);
    private static final Call COUNT = Call.to(COUNTER, Function.parse("count()", "(uint256)"));

    private final MockNode node = new MockNode();

    NodeTest() {
        node.define(CONTRACT, NEXT, (frame, arguments) -> Tuple.singleton(BigInteger.ONE.add(arguments.get(0))));
        node.define(CONTRACT, NOTHING, (frame, arguments) -> Tuple.EMPTY);
        node.proxy(PROXY, CONTRACT);
    }

    @AfterEach
    void stop() {
        node.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"error\":{\"code\":-32601,\"message\":\"no such method\"}}",
                "{\"result\":null}",
                "{\"result\":{\"clientVersion\":\"Geth/v1.14\"}}"
            })
    void aNodeThatIsNotAnvilIsAskedNothingElse(String answer) {
        node.answer("anvil_metadata", answer);
        assertNoVerdict(this::connect, "is not a development chain");
        assertThat(node.asked).containsExactly("anvil_metadata");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>", "[]"})
    void aServerOfAnotherKindGivesNoVerdict(String answer) {
        node.answer("anvil_metadata", answer);
        assertNoVerdict(this::connect, "does not speak JSON-RPC");
    }

    @Test
    void aSecondRunIsKeptOffTheNodeUntilTheFirstEnds() {
        try (DevChain first = connect()) {
            assertNoVerdict(this::connect, "in use by another run");
            assertThat(first.call(Call.to(CONTRACT, NOTHING)).ok()).isTrue();
        }
        connect().close();
    }

    @Test
    void aWrongAddressOrAMissingFunctionGivesNoVerdict() {
        try (DevChain chain = connect()) {
            assertNoVerdict(
                    () -> chain.send(PROXY, Call.to(MockNode.address(7), NOTHING)), "there is no contract at 0x");
            assertNoVerdict(() -> chain.send(PROXY, Call.to(CONTRACT, MISSING)), "has no function missing()");
            assertNoVerdict(() -> chain.send(PROXY, Call.to(PROXY, MISSING)), "has no function missing()");
            assertThat(chain.send(CONTRACT, Call.to(PROXY, NOTHING)).ok()).isTrue();

            Reads reads = chain.reads();
            reads.add(Call.to(CONTRACT, MISSING), result -> {});
            assertNoVerdict(reads::run, "has no function missing()");
        }
    }

    @Test
    void closingLeavesTheNodeAsItWasFound() {
        node.define(CONTRACT, STORE, (frame, arguments) -> {
            frame.store(0, BigInteger.TEN);
            return Tuple.EMPTY;
        });
        Object asFound = node.contents();
        DevChain chain = connect();
        chain.reset();
        Object taken = node.contents();
        chain.send(PROXY, Call.to(CONTRACT, STORE));
        chain.reset();
        assertThat(node.contents()).isEqualTo(taken);
        chain.send(PROXY, Call.to(CONTRACT, STORE));
        assertThat(node.contents()).isNotEqualTo(taken);

        chain.close();
        assertThat(node.contents()).isEqualTo(asFound);
        assertNoVerdict(() -> chain.send(PROXY, Call.to(CONTRACT, STORE)), "has given back");
    }

    @Test
    void anEmbeddedChainReadsEachThingOnceAndWritesNothing() {
        node.install(COUNTER, COUNTS, Map.of(0L, BigInteger.TEN));
        try (DevChain chain = DevChain.connect(node.uri(), Duration.ofSeconds(30))) {
            chain.reset();
            assertThat(chain.send(PROXY, COUNT).number()).isEqualTo(11);
            assertThat(node.asked).allMatch(method -> method.matches("eth_get.*|eth_chainId|anvil_nodeInfo"));
            node.asked.clear();
            assertThat(chain.send(PROXY, COUNT).number()).isEqualTo(12);
            chain.reset();
            assertThat(chain.send(PROXY, COUNT).number()).isEqualTo(11);
            assertThat(chain.baseBlock()).isEqualTo(MockNode.LATEST_BLOCK);
        }
        assertThat(node.asked).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void slotsComeInABatchUnlessTheNodeRefusesIt(boolean refuses) {
        String slot1LessSlot0 = "0x5f54600154035f5260205ff3";
        node.install(COUNTER, slot1LessSlot0, Map.of(0L, BigInteger.ONE, 1L, BigInteger.TEN));
        if (refuses) {
            node.answer(MockNode.BATCH, "{\"error\":{\"message\":\"no batches\"}}");
        }
        try (DevChain chain = DevChain.connect(node.uri(), Duration.ofSeconds(30))) {
            assertThat(chain.call(COUNT).number()).isEqualTo(9);
        }
        assertThat(node.asked).endsWith(MockNode.BATCH, "eth_getStorageAt", "eth_getStorageAt");
    }

    @Test
    void aNodeWithRulesThatAreNotEmbeddedRunsTheCallsItself() {
        node.answer("anvil_nodeInfo", "{\"result\":{\"hardFork\":\"Shanghai\"}}");
        try (DevChain chain = DevChain.connect(node.uri(), Duration.ofSeconds(30))) {
            assertThat(chain.call(Call.to(CONTRACT, NEXT, BigInteger.ONE)).number())
                    .isEqualTo(2);
        }
    }

    @Test
    void aNodeThatDisagreesWithTheEmbeddedEvmGivesNoVerdict() {
        node.install(COUNTER, COUNTS, Map.of());
        Rpc rpc = new Rpc(node.uri(), Duration.ofSeconds(30));
        try (DevChain chain =
                DevChain.on(ConfirmedEvm.of(new EmbeddedEvm(Origin.of(rpc).orElseThrow()), rpc), 1_000_000)) {
            assertNoVerdict(() -> chain.send(PROXY, COUNT), "disagree on the status: SUCCESS against REVERT");
        }
        assertNoVerdict(() -> ConfirmedEvm.of(new EmbeddedEvm(Origin.EMPTY), rpc), "it must be a fresh anvil");
    }

    @Test
    void aCallThatDoesNotFitTheAbiIsTheAdaptersFault() {
        try (DevChain chain = connect()) {
            assertNoVerdict(() -> chain.call(Call.to(CONTRACT, NEXT, "one")), "arguments do not fit next(uint256)");
            Call two = Call.to(CONTRACT, Function.parse("next(uint256)", "(uint256,uint256)"), BigInteger.ONE);
            assertNoVerdict(() -> chain.call(two).number(), "returned 32 bytes that are not (uint256,uint256)");
        }
    }

    @Test
    void aLostConnectionGivesNoVerdict() {
        try (DevChain chain = connect()) {
            node.close();
            assertNoVerdict(() -> chain.send(PROXY, Call.to(CONTRACT, NOTHING)), "lost the connection to the node at");
        }
    }

    @Test
    void aNodeThatNeverAnswersGivesNoVerdict() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            URI uri = URI.create("http://localhost:" + silent.getLocalPort());
            assertNoVerdict(() -> DevChain.connect(uri, Duration.ofMillis(50)), "gave no answer in 50 ms");
        }
    }

    @Test
    void aNodeThatMisbehavesMidRunGivesNoVerdict() {
        try (DevChain chain = connect()) {
            node.answer("debug_traceCall", "{\"result\":{}}");
            assertNoVerdict(() -> chain.send(PROXY, Call.to(CONTRACT, NOTHING)), "does not answer as anvil");
            node.answer("debug_traceCall", "{\"error\":{\"message\":\"unsupported tracer type\"}}");
            assertNoVerdict(() -> chain.send(PROXY, Call.to(CONTRACT, NOTHING)), "unsupported tracer type");
        }
    }

    @Test
    void readsTakeOneRequestForEachLevelOfDependence() {
        try (DevChain chain = connect()) {
            node.asked.clear();
            Reads reads = chain.reads();
            List<Integer> found = new ArrayList<>();
            for (int start : List.of(10, 20, 30)) {
                reads.add(
                        Call.to(CONTRACT, NEXT, BigInteger.valueOf(start)),
                        first -> reads.add(
                                Call.to(CONTRACT, NEXT, first.number()),
                                second -> found.add(second.number().intValue())));
            }
            reads.run();
            assertThat(found).containsExactly(12, 22, 32);
            assertThat(node.asked).containsExactly("eth_call", "eth_call");
        }
    }

    @Test
    void aTransactionsValueIsReturnedAndItsBlockFollowsTheNodes() {
        Function stamp = Function.parse("stamp()", "(uint64,uint64)");
        node.define(CONTRACT, stamp, (frame, arguments) -> {
            frame.store(0, BigInteger.ONE);
            return Tuple.of(BigInteger.valueOf(frame.block()), BigInteger.valueOf(frame.time()));
        });
        try (DevChain chain = connect()) {
            chain.advance(4);
            Result result = chain.send(PROXY, Call.to(CONTRACT, stamp));
            assertThat(result.number(0)).isEqualTo(MockNode.LATEST_BLOCK + 5);
            assertThat(result.number(1)).isEqualTo(MockNode.LATEST_TIME + 60);
        }
    }

    private DevChain connect() {
        return DevChain.onNode(node.uri(), Duration.ofSeconds(30));
    }

    private static void assertNoVerdict(ThrowingCallable action, String cause) {
        assertThatThrownBy(action)
                .isInstanceOf(NoVerdictException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("secret-path");
    }
}
