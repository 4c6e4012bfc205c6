package dev.chainstep.sut.evm.contracts.internal.suite;

import dev.chainstep.sut.evm.contracts.internal.build.Bytecode;
import dev.chainstep.sut.evm.contracts.internal.build.Place;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the asserts in compiled code. */
final class Asserts {
    /** Panic's selector, and soon after it the code 1 going to offset 4. */
    private static final Pattern PANIC = Pattern.compile("4e487b71.{0,72}6001600452");

    private Asserts() {}

    /** Whether the code has run, and can fail an assert. */
    static boolean anyRan(Bytecode bytecode, boolean[] blocksRun) {
        byte[] code = bytecode.instructions();
        return code.length > 0
                && blocksRun[0]
                && (PANIC.matcher(HexFormat.of().formatHex(code)).find()
                        || IntStream.range(0, code.length)
                                .anyMatch(pc -> isAssert(bytecode.sourceMap().at(pc))));
    }

    private static boolean isAssert(@Nullable Place place) {
        return place != null && (place.startsWith("assert(") || place.startsWith("assert ("));
    }
}
