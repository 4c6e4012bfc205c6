package dev.chainstep.sut.evm.contracts.internal.build;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A part of a compiler's JSON output. Each tool writes only what it was asked for, so a missing part reads as empty. */
record Node(String text, List<Node> items, Map<String, Node> fields) {
    static final Node EMPTY = new Node("", List.of(), Map.of());

    private static final JsonFactory JSON = new JsonFactory();

    /** These make up nine tenths of a build. */
    private static final Set<String> SKIPPED = Set.of(
            "ast",
            "legacyAST",
            "legacyAssembly",
            "assembly",
            "opcodes",
            "generatedSources",
            "functionDebugData",
            "rawMetadata",
            "devdoc",
            "userdoc",
            "irOptimized",
            "irAst",
            "irOptimizedAst",
            "storageLayout");

    static Node read(Path file) {
        try (JsonParser parser = JSON.createParser(Files.newInputStream(file))) {
            return parser.nextToken() == null ? EMPTY : read(parser);
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw new BadInputException(file + line + ": not valid JSON: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new BadInputException(file + ": " + FileErrors.explain(e), e);
        }
    }

    private static Node read(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser));
            }
            return new Node("", items, Map.of());
        } else if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Node> fields = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                if (SKIPPED.contains(name)) {
                    parser.skipChildren();
                } else {
                    fields.put(name, read(parser));
                }
            }
            return new Node("", List.of(), fields);
        }
        return parser.currentToken() == JsonToken.VALUE_NULL ? EMPTY : new Node(parser.getText(), List.of(), Map.of());
    }

    Node at(String... path) {
        Node node = this;
        for (String name : path) {
            node = node.fields.getOrDefault(name, EMPTY);
        }
        return node;
    }

    String text(String... path) {
        return at(path).text;
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }
}
