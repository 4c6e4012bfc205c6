package dev.chainstep.evm.internal;

import com.google.common.base.Splitter;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.word.Word;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.HexFormat;

/** Turns words into bytecode: an opcode's name, a number to push, or {@code 0x} and bytes to copy as they are. */
final class Assembly {
    private Assembly() {}

    static byte[] of(String text) {
        ByteArrayOutputStream code = new ByteArrayOutputStream();
        for (String word : Splitter.on(' ').omitEmptyStrings().split(text)) {
            if (word.startsWith("0x")) {
                code.writeBytes(HexFormat.of().parseHex(word.substring(2)));
            } else if (word.matches("-?\\d+")) {
                byte[] number = Word.of(new BigInteger(word)).toShortestBytes();
                code.write(Opcode.PUSH0.value() + number.length);
                code.writeBytes(number);
            } else {
                code.write(Opcode.valueOf(word).value());
            }
        }
        return code.toByteArray();
    }
}
