package dev.chainstep.evm.internal;

import com.google.common.collect.Maps;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.state.AccountState;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Log;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.word.Rlp;
import dev.chainstep.evm.internal.word.Word;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One case of a state test, in the format that {@link StateTests} describes. */
record StateTestCase(JsonObject test, JsonObject variant) {
    /** How the machine's result differs from the expected one, if it does. */
    Optional<String> difference() {
        Fork fork = Fork.valueOf(test.get("fork").getAsString().toUpperCase(Locale.ROOT));
        Map<Word, AccountState> pre = applied(Map.of(), test.getAsJsonObject("pre"));
        State state = new State(Source.EMPTY);
        pre.forEach(state::put);
        openBlock(state, fork);

        Optional<Transaction> transaction = transaction(variant.getAsJsonObject("tx"));
        Optional<String> flaw = transaction.isEmpty()
                ? Optional.of("a number too wide")
                : transaction.get().flaw(state, fork);
        if (flaw.isPresent() != variant.has("rejected")) {
            return Optional.of(flaw.map(why -> "rejected for " + why)
                    .orElseGet(() -> "accepted despite " + variant.get("rejected")));
        }
        List<Log> logs = List.of();
        if (flaw.isEmpty()) {
            Receipt receipt = new Machine(state, fork).process(transaction.orElseThrow());
            logs = receipt.logs();
            if (variant.has("gasUsed") && !word(variant, "gasUsed").equals(Word.of(receipt.gasUsed()))) {
                return Optional.of(
                        receipt.status() + " with " + receipt.gasUsed() + " gas, not " + number(variant, "gasUsed"));
            }
        }
        if (!hash(logs).equals(word(variant, "logsHash"))) {
            return Optional.of("wrong logs: " + logs);
        }
        var difference = Maps.difference(state.snapshot(), applied(pre, variant.getAsJsonObject("post")));
        return difference.areEqual()
                ? Optional.empty()
                : Optional.of("the state and the expected one are " + difference);
    }

    private void openBlock(State state, Fork fork) {
        JsonObject env = test.getAsJsonObject("env");
        state.set(BlockField.CHAIN_ID, Word.ONE);
        state.set(BlockField.COINBASE, word(env, "currentCoinbase"));
        state.set(BlockField.TIMESTAMP, word(env, "currentTimestamp"));
        state.set(BlockField.NUMBER, word(env, "currentNumber"));
        state.set(BlockField.PREVRANDAO, word(env, "currentRandom"));
        state.set(BlockField.GAS_LIMIT, word(env, "currentGasLimit"));
        state.set(BlockField.BASE_FEE, word(env, "currentBaseFee"));
        state.set(BlockField.BLOB_BASE_FEE, Blobs.baseFee(number(env, "currentExcessBlobGas"), fork));
    }

    private static Map<Word, AccountState> applied(Map<Word, AccountState> before, JsonObject changes) {
        Map<Word, AccountState> after = new TreeMap<>(before);
        changes.asMap()
                .forEach((key, change) -> after.compute(
                        word(key),
                        (address, old) -> change.isJsonNull()
                                ? null
                                : changed(old == null ? AccountState.ABSENT : old, change.getAsJsonObject())));
        after.values().removeIf(AccountState.ABSENT::equals);
        return after;
    }

    private static AccountState changed(AccountState old, JsonObject fields) {
        Map<Word, Word> storage = new HashMap<>(fields.has("storage") ? Map.of() : old.storage());
        if (fields.has("storage")) {
            fields.getAsJsonObject("storage")
                    .asMap()
                    .forEach((key, value) -> storage.put(word(key), word(value.getAsString())));
            storage.values().removeIf(Word::isZero);
        }
        return new AccountState(
                fields.has("nonce") ? number(fields, "nonce").longValue() : old.nonce(),
                fields.has("balance") ? word(fields, "balance") : old.balance(),
                fields.has("code") ? Code.of(bytes(fields, "code")) : old.code(),
                storage);
    }

    /** Empty if it could not even be decoded. */
    private static Optional<Transaction> transaction(JsonObject tx) {
        if (number(tx, "value").bitLength() > Word.BITS
                || number(tx, "nonce").bitLength() > Long.SIZE
                || number(tx, "gasLimit").bitLength() >= Long.SIZE) {
            return Optional.empty();
        }
        Word to = bytes(tx, "to").length == 0 ? null : word(tx, "to");
        boolean legacy = tx.has("gasPrice");
        return Optional.of(new Transaction(
                Request.of(
                        word(tx, "sender"),
                        to,
                        word(tx, "value"),
                        bytes(tx, "data"),
                        number(tx, "gasLimit").longValue()),
                number(tx, "nonce").longValue(),
                number(tx, legacy ? "gasPrice" : "maxFeePerGas"),
                number(tx, legacy ? "gasPrice" : "maxPriorityFeePerGas"),
                items(tx, "accessList")
                        .map(JsonElement::getAsJsonObject)
                        .map(entry -> new Transaction.Access(word(entry, "address"), words(entry, "storageKeys")))
                        .toList(),
                tx.has("blobVersionedHashes")
                        ? new Blobs(words(tx, "blobVersionedHashes"), number(tx, "maxFeePerBlobGas"))
                        : null,
                tx.has("authorizationList")
                        ? items(tx, "authorizationList")
                                .map(item -> authorization(item.getAsJsonObject()))
                                .toList()
                        : null));
    }

    private static Authorization authorization(JsonObject fields) {
        return new Authorization(
                word(fields, "chainId"),
                word(fields, "address"),
                number(fields, "nonce").longValue(),
                number(fields, fields.has("v") ? "v" : "yParity")
                        .min(BigInteger.TWO)
                        .intValue(),
                number(fields, "r"),
                number(fields, "s"));
    }

    private static Word hash(List<Log> logs) {
        return Keccak.of(Rlp.list(logs.stream()
                .map(log -> Rlp.list(
                        Rlp.string(log.address().toAddressBytes()),
                        Rlp.list(log.topics().stream()
                                .map(topic -> Rlp.string(topic.toBytes()))
                                .toArray(byte[][]::new)),
                        Rlp.string(log.data())))
                .toArray(byte[][]::new)));
    }

    private static Stream<JsonElement> items(JsonObject parent, String name) {
        return parent.has(name) && !parent.get(name).isJsonNull()
                ? parent.getAsJsonArray(name).asList().stream()
                : Stream.empty();
    }

    private static List<Word> words(JsonObject parent, String name) {
        return items(parent, name).map(item -> word(item.getAsString())).toList();
    }

    private static byte[] bytes(JsonObject parent, String name) {
        return HexFormat.of().parseHex(digits(parent.get(name).getAsString()));
    }

    private static Word word(JsonObject parent, String name) {
        return Word.of(number(parent, name));
    }

    private static Word word(String text) {
        return Word.of(number(text));
    }

    private static BigInteger number(JsonObject parent, String name) {
        return parent.has(name) ? number(parent.get(name).getAsString()) : BigInteger.ZERO;
    }

    private static BigInteger number(String text) {
        return new BigInteger("0" + digits(text), 16);
    }

    /** Upstream writes a number that is too wide as {@code 0x:bigint 0x...}. */
    private static String digits(String text) {
        return text.substring(text.lastIndexOf('x') + 1);
    }

    @Override
    public String toString() {
        return test.get("file").getAsString() + " " + test.get("name").getAsString() + " "
                + variant.get("id").getAsString();
    }
}
