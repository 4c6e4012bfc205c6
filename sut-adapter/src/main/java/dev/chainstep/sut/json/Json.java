package dev.chainstep.sut.json;

import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.JsonText;

/** Values to and from JSON text. */
public final class Json {
    private Json() {}

    /**
     * Reads exactly one value.
     *
     * @throws IllegalArgumentException with the cause in a user's words
     */
    public static Value parse(String text) {
        return JsonText.parse(text);
    }

    /** One line of JSON, without a line break. */
    public static String write(Value value) {
        return JsonText.write(value);
    }
}
