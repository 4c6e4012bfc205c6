package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.word.Word;
import java.util.Locale;

/** Where one value of the state lies. Its value is a {@link Word}, but for a nonce, a Long, and code, a {@link Code}. */
public record Place(Kind kind, Word address, Word key) {
    public enum Kind {
        NONCE,
        BALANCE,
        CODE,
        SLOT,
        /** Its key is the number of a {@link BlockField}. */
        BLOCK
    }

    public static Place of(Kind kind, Word address) {
        return new Place(kind, address, Word.ZERO);
    }

    @Override
    public String toString() {
        return (kind == Kind.SLOT ? "slot " + key : kind.name().toLowerCase(Locale.ROOT)) + " of "
                + address.toAddressString();
    }
}
