package dev.chainstep.sut.evm.contracts.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.sut.evm.contracts.internal.abi.Abi;
import java.util.HexFormat;

/**
 * One compiled contract, library or interface.
 *
 * @param source its file, as the compiler was given it
 * @param creation empty for an interface or an abstract contract
 */
public record Artifact(String name, String source, Abi abi, Bytecode creation, Bytecode runtime) {
    public String fullName() {
        return source + ":" + name;
    }

    /** Whether solc writes this placeholder for it, in the form since 0.5 or in the one before. */
    boolean fills(String placeholder) {
        String hash =
                HexFormat.of().formatHex(Keccak.of(fullName().getBytes(UTF_8)).toBytes(), 0, 17);
        return placeholder.equals("__$" + hash + "$__")
                || placeholder.equals(Strings.padEnd("__" + Ascii.truncate(fullName(), 36, ""), 40, '_'));
    }

    // A build holds each artifact once, and comparing whole ABIs would be slow.
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
