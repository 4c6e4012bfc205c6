package dev.chainstep.sut.evm.contracts.internal.chain;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableBiMap;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import java.math.BigInteger;
import java.util.HexFormat;

/** The accounts that send. The first three are where Echidna and Medusa have theirs, which harnesses rely on. */
public final class Senders {
    public static final Party ALICE = new Party("alice");
    public static final Party BOB = new Party("bob");
    public static final Party DEPLOYER = new Party("deployer");

    /** Has code, which takes ether and tokens, and can call back or refuse. */
    public static final Party MALLORY = new Party("mallory");

    public static final ImmutableBiMap<Party, Word> ADDRESSES = ImmutableBiMap.of(
            ALICE, Word.of(0x10000), BOB, Word.of(0x20000), DEPLOYER, Word.of(0x30000), MALLORY, Word.of(0x40000));

    /** A billion ether each: more than there is, and all of it together still fits the uint96 that many use. */
    public static final BigInteger WEALTH = BigInteger.TEN.pow(27);

    static final Word MALLORY_ADDRESS = addressOf(MALLORY);

    /** As the target of her callback, it has her revert. */
    private static final Word REFUSAL = Word.ONE;

    /** Her storage holds the callback: its target, its value, the length of its data, and then the data. */
    private static final Code MALLORY_CODE = Code.of(HexFormat.of()
            .parseHex(String.join(
                    "",
                    "5f5480600114607857", // target = slot 0; if it is 1 go to refuse
                    "8015614e205a1017603857", // if it is 0, or gas < 20,000, go to answer
                    "5f5f55", // slot 0 = 0, so that she calls once
                    "6002545f", // length = slot 2; i = 0
                    "5b80600301548152602001818110601b57", // do memory[i] = slot (3 + i) while (i += 32) < length
                    "5f5f835f600154875af15050", // call target with the value in slot 1, and ignore how that ends
                    "5b5f5f5260045f5f37", // answer: the selector, as the hooks of ERC-721, 1155 and 1271 must,
                    "5f3560e01c6323e30c8b1415607357", // but to onFlashLoan
                    "7f439148f0bbc682ca079e46d6e2c2f0c1e3b820f1a291b069d8882abf8cf18dd95f52", // ERC-3156's hash
                    "5b60205ff3",
                    "5b5f5ffd"))); // refuse

    private Senders() {}

    static Word addressOf(Party sender) {
        return requireNonNull(ADDRESSES.get(sender));
    }

    static void create(State state) {
        ADDRESSES.values().forEach(address -> state.setBalance(address, Word.of(WEALTH)));
        state.setCode(MALLORY_ADDRESS, MALLORY_CODE);
    }

    /** Has mallory make this call when she is next called. */
    static void armCallback(State state, Word target, Word value, byte[] data) {
        store(state, 0, target);
        store(state, 1, value);
        store(state, 2, Word.of(data.length));
        for (int at = 0; at < data.length; at += Word.BYTES) {
            store(state, 3 + at, Word.of(Bytes.slice(data, at, Word.BYTES)));
        }
    }

    static void armRefusal(State state) {
        store(state, 0, REFUSAL);
    }

    static void disarm(State state) {
        store(state, 0, Word.ZERO);
    }

    private static void store(State state, int slot, Word value) {
        Account mallory = state.account(MALLORY_ADDRESS);
        state.set(state.slot(mallory, Word.of(slot)), value);
    }
}
