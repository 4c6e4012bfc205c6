package dev.chainstep.sut.evm.contracts.internal.build;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.chainstep.evm.internal.code.Opcode;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each instruction comes from. Those of the compiler's own helper functions come from nowhere. */
public final class SourceMap {

    private final @Nullable Place[] places;
    private final boolean isEmpty;

    /** Reads solc's compressed form: {@code start:length:file} for each instruction, less what repeats. */
    SourceMap(byte[] code, String compressed, Map<Integer, SourceFile> files) {
        isEmpty = compressed.isEmpty() || files.isEmpty();
        places = new Place[code.length];
        int[] fields = {-1, -1, -1};
        int pc = 0;
        for (String entry : Splitter.on(';').split(compressed)) {
            int index = 0;
            for (String field : Splitter.on(':').split(entry)) {
                Integer number = Ints.tryParse(field);
                if (number != null && index < fields.length) {
                    fields[index] = number;
                }
                index++;
            }
            if (pc < code.length) {
                SourceFile file = files.get(fields[2]);
                places[pc] = file == null || fields[0] < 0 ? null : new Place(file, fields[0], fields[0] + fields[1]);
                pc += Opcode.lengthOf(code[pc]);
            }
        }
    }

    public Stream<SourceFile> files() {
        return Stream.of(places).filter(Objects::nonNull).map(Place::file).distinct();
    }

    /** Whether the build has none. */
    public boolean isEmpty() {
        return isEmpty;
    }

    public @Nullable Place at(int pc) {
        return pc >= 0 && pc < places.length ? places[pc] : null;
    }
}
