package dev.chainstep.sut.evm.internal.node;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.model.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a node's JSON. A tree of calls nests far deeper than the limit for traces and SUTs allows. */
final class RpcResponse {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(2 * Message.DEPTH_LIMIT + 16)
                    .build())
            .build();

    private RpcResponse() {}

    /** Throws {@link IllegalArgumentException} if it is not JSON. */
    static Value parse(byte[] text) {
        try (JsonParser json = JSON.createParser(text)) {
            checkArgument(json.nextToken() != null, "its answer is empty");
            return read(json);
        } catch (IOException e) {
            throw new IllegalArgumentException("its answer is not JSON", e);
        }
    }

    private static Value read(JsonParser json) throws IOException {
        return switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, Value> fields = new LinkedHashMap<>();
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    json.nextToken();
                    fields.put(name, read(json));
                }
                yield Value.object(fields);
            }
            case START_ARRAY -> {
                List<Value> items = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(json));
                }
                yield Value.list(items);
            }

            case VALUE_NULL -> Value.Null.NULL;
            case VALUE_TRUE, VALUE_FALSE -> Value.of(json.getBooleanValue());
            case VALUE_NUMBER_INT -> Value.from(json.getBigIntegerValue());
            default -> Value.of(json.getText());
        };
    }
}
