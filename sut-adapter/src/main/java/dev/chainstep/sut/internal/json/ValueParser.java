package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.google.common.collect.ImmutableList;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Value;
import java.io.IOException;
import java.math.BigInteger;

/** Reads one top-level value from a parser, within the limits that keep memory bounded. */
final class ValueParser {
    /** A ratio takes the memory of several plain values. */
    private static final int RATIO_WEIGHT = 4;

    private final JsonParser parser;
    private int values;
    private int characters;

    ValueParser(JsonParser parser) {
        this.parser = parser;
    }

    /** The parser's complaint without its own class names, settings and source references. */
    static String explain(JsonProcessingException e) {
        String message = String.valueOf(e.getOriginalMessage());
        if (e instanceof JsonEOFException || message.startsWith("Unexpected end-of-input")) {
            return "the JSON is cut off";
        }
        String plain = message.replaceAll(
                ", from `[^`]*`| \\(for \\w+ starting at .*|: enable `.*| \\(not recognized as one.*", "");
        return (e instanceof StreamConstraintsException ? "past a limit: " : "not valid JSON: ") + plain;
    }

    /** Reads the value that starts at the current token. */
    Value read() throws IOException {
        checkArgument(
                ++values <= JsonText.MAX_VALUES, "past a limit: more than %s values in one line", JsonText.MAX_VALUES);
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject();
            case START_ARRAY -> readList();
            case VALUE_STRING -> readText();
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? Numeral.of(new BigInteger(counted(parser.getText())), false)
                        : Value.of(parser.getLongValue());
            case VALUE_NUMBER_FLOAT -> readFloat();
            case VALUE_TRUE -> Value.of(true);
            case VALUE_FALSE -> Value.of(false);
            default -> Value.Null.NULL;
        };
    }

    private Value readText() throws IOException {
        String text = counted(parser.getText());
        Value value = Value.of(text);
        if (value instanceof Numeral && (text.indexOf('.') >= 0 || text.indexOf('/') >= 0)) {
            values += RATIO_WEIGHT - 1;
        }
        return value;
    }

    private Value readObject() throws IOException {
        Fields.Builder fields = new Fields.Builder();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            checkArgument(fields.put(counted(name), read()), "the field \"%s\" is repeated", name);
        }
        return fields.build();
    }

    private Value readList() throws IOException {
        ImmutableList.Builder<Value> items = ImmutableList.builder();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read());
        }
        return Value.list(items.build());
    }

    /** Only {@code meta}, which is the writer's own, may hold floating-point numbers. */
    private Value readFloat() throws IOException {
        JsonStreamContext outermost = parser.getParsingContext();
        while (outermost.getNestingDepth() > 1) {
            outermost = outermost.getParent();
        }
        checkArgument(
                "meta".equals(outermost.getCurrentName()),
                "%s is a floating-point number; write an integer in full, and a ratio as a string such as \"0.25\"",
                parser.getText());
        return Value.of(counted(parser.getText()));
    }

    private String counted(String text) {
        characters += text.length();
        checkArgument(
                characters <= JsonText.MAX_CHARACTERS,
                "past a limit: more than %s characters in one line",
                JsonText.MAX_CHARACTERS);
        return text;
    }
}
