package dev.chainstep.sut.internal.json;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Numeral;
import dev.chainstep.model.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Values to and from JSON text. */
public final class JsonText {
    /** The most characters in one header, step or reply. */
    public static final int MAX_CHARACTERS = 16 << 20;

    static final int MAX_VALUES = 1_000_000;
    static final int MAX_NESTING = 64;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_NESTING)
                    .maxNumberLength(Numeral.MAX_DIGITS)
                    .maxStringLength(MAX_CHARACTERS)
                    .build())
            .build();

    private JsonText() {}

    /**
     * Reads exactly one value.
     *
     * @throws IllegalArgumentException with the cause in a user's words
     */
    public static Value parse(String text) {
        return parse(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Like {@link #parse(String)}, from UTF-8. */
    public static Value parse(byte[] text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            checkArgument(parser.nextToken() != null, "expected JSON, found nothing");
            Value value = new ValueParser(parser).read();
            checkArgument(parser.nextToken() == null, "more follows the JSON value");
            return value;
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(ValueParser.explain(e), e);
        } catch (IOException e) {
            throw new IllegalArgumentException("not valid JSON: " + e.getMessage(), e);
        }
    }

    /** One line of JSON, without a line break. */
    public static String write(Value value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text)) {
            write(value, generator);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** One line of JSON in UTF-8, with its line feed. */
    public static byte[] writeLine(Value value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);
        try (JsonGenerator generator = FACTORY.createGenerator(bytes)) {
            write(value, generator);
            generator.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static void write(Value value, JsonGenerator out) throws IOException {
        if (value instanceof Fields fields) {
            out.writeStartObject();
            for (int i = 0; i < fields.size(); i++) {
                out.writeFieldName(fields.nameAt(i));
                write(fields.valueAt(i), out);
            }
            out.writeEndObject();
        } else if (value instanceof Value.Items) {
            out.writeStartArray();
            for (Value item : value.asList()) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value instanceof Value.Text || (value instanceof Numeral numeral && numeral.isQuoted())) {
            out.writeString(value.asText());
        } else if (value instanceof Numeral numeral && numeral.isPlainLong()) {
            out.writeNumber(numeral.asLong());
        } else {
            out.writeRawValue(value.toString());
        }
    }
}
