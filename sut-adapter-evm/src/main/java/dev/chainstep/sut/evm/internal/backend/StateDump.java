package dev.chainstep.sut.evm.internal.backend;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.AccountState;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Source;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.evm.internal.node.Wire;
import dev.chainstep.sut.internal.json.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** Reads the file that {@code anvil --dump-state} writes. It streams, since most of such a file is history. */
public final class StateDump {
    private static final Map<String, BlockField> BLOCK_FIELDS = Map.of(
            "number", BlockField.NUMBER,
            "timestamp", BlockField.TIMESTAMP,
            "beneficiary", BlockField.COINBASE,
            "basefee", BlockField.BASE_FEE);

    private interface FieldReader {
        void read(String name) throws IOException;
    }

    private final JsonParser json;
    private final Map<Word, AccountState> accounts = new HashMap<>();
    private final Map<BlockField, Word> block = new EnumMap<>(Origin.EMPTY.latest());

    private StateDump(JsonParser json) {
        this.json = json;
    }

    /** Throws {@link BadInputException}, with the line. */
    public static Origin read(Path file) {
        try (JsonParser json = new JsonFactory().createParser(Files.newInputStream(file))) {
            try {
                return new StateDump(json).origin();
            } catch (JsonProcessingException | IllegalArgumentException e) {
                String cause =
                        e instanceof JsonProcessingException ? "it is not JSON, or is cut short" : e.getMessage();
                throw new BadInputException(
                        file + ":" + json.currentLocation().getLineNr() + ": not a state dump of anvil: " + cause, e);
            }
        } catch (IOException e) {
            throw new BadInputException(file + ": " + FileErrors.explain(e), e);
        }
    }

    private Origin origin() throws IOException {
        json.nextToken();
        fields(name -> {
            if (name.equals("accounts")) {
                fields(address -> accounts.put(Word.parse(address), account()));
            } else if (name.equals("block")) {
                fields(field -> {
                    if (BLOCK_FIELDS.containsKey(field)) {
                        block.put(BLOCK_FIELDS.get(field), word());
                    }
                });
            }
        });
        checkArgument(!accounts.isEmpty(), "it lists no \"accounts\"");
        return new Origin(Source.EMPTY, accounts, block, Origin.EMPTY.fork());
    }

    private AccountState account() throws IOException {
        Map<String, Word> numbers = new HashMap<>();
        Map<Word, Word> storage = new HashMap<>();
        Code[] code = {Code.NONE};
        fields(name -> {
            switch (name) {
                case "nonce", "balance" -> numbers.put(name, word());
                case "code" -> code[0] = Code.of(Wire.bytes(json.getText()));
                case "storage" -> fields(key -> storage.put(Word.parse(key), word()));
                default -> throw new IllegalArgumentException("an account has no field \"" + name + "\"");
            }
        });
        return new AccountState(
                numbers.getOrDefault("nonce", Word.ZERO).w0(),
                numbers.getOrDefault("balance", Word.ZERO),
                code[0],
                storage);
    }

    private Word word() throws IOException {
        return json.hasToken(JsonToken.VALUE_NUMBER_INT)
                ? Word.of(json.getBigIntegerValue())
                : Word.parse(json.getText());
    }

    /** Reads the object at hand. A field that the reader leaves alone is skipped. */
    private void fields(FieldReader reader) throws IOException {
        checkArgument(json.isExpectedStartObjectToken(), "expected an object");
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            reader.read(name);
            json.skipChildren();
        }
    }
}
