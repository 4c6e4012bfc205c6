package dev.chainstep.evm.internal.state;

import dev.chainstep.evm.internal.word.Word;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/** An event, as a contract emitted it. */
@SuppressWarnings("ArrayRecordComponent")
public record Log(Word address, List<Word> topics, byte[] data) {
    @Override
    public boolean equals(Object other) {
        return other instanceof Log that
                && address.equals(that.address)
                && topics.equals(that.topics)
                && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return Objects.hash(address, topics, Arrays.hashCode(data));
    }

    @Override
    public String toString() {
        return address.toAddressString() + " " + topics + " 0x" + HexFormat.of().formatHex(data);
    }
}
