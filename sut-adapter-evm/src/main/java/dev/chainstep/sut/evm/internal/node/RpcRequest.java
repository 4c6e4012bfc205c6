package dev.chainstep.sut.evm.internal.node;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A JSON-RPC request. Each parameter is a string, a boolean, or a map of those. */
record RpcRequest(String method, List<Object> parameters) {
    private static final JsonFactory JSON = new JsonFactory();

    static RpcRequest of(String method, Object... parameters) {
        return new RpcRequest(method, List.of(parameters));
    }

    byte[] encode() {
        return encode(envelope(1));
    }

    /** Their ids are their places in the list. */
    static byte[] encodeBatch(List<RpcRequest> requests) {
        return encode(IntStream.range(0, requests.size())
                .mapToObj(id -> requests.get(id).envelope(id))
                .toList());
    }

    private Map<String, Object> envelope(int id) {
        return Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", parameters);
    }

    private static byte[] encode(Object body) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            write(body, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    // Not through Value, which would test each of these many hex strings for a number.
    private static void write(Object part, JsonGenerator out) throws IOException {
        if (part instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeFieldName((String) field.getKey());
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (part instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item, out);
            }
            out.writeEndArray();
        } else {
            out.writeObject(part);
        }
    }
}
