package dev.chainstep.sut.evm.contracts.internal.chain;

import com.google.common.collect.Iterables;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.sut.evm.contracts.internal.build.Place;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a frame failed.
 *
 * @param blocks the last runs of instructions that it entered, the latest first
 */
@SuppressWarnings("ArrayRecordComponent")
public record Stop(Message message, Exit exit, @Nullable Compiled compiled, int[] blocks) {
    private static final byte[] ASSERT_PANIC = HexFormat.of().parseHex("4e487b71" + "00".repeat(31) + "01");
    private static final Pattern ASSERT = Pattern.compile("\\bassert\\s*\\(");
    private static final Pattern REVERT = Pattern.compile("\\b(revert|require)\\b");

    /** Before Solidity 0.8 an assert is an invalid opcode. So is a bad index, and only the source tells them apart. */
    public boolean isAssert() {
        return isPanicOfAssert()
                || (exit.status() == Status.INVALID_OPCODE
                        && lastStatement()
                                .filter(place -> place.startsWith("assert"))
                                .isPresent());
    }

    public boolean isPanic() {
        byte[] output = exit.output();
        return output.length == ASSERT_PANIC.length && Arrays.equals(output, 0, 4, ASSERT_PANIC, 0, 4);
    }

    public boolean isPanicOfAssert() {
        return Arrays.equals(exit.output(), ASSERT_PANIC);
    }

    /** The statement that failed. */
    public Optional<Place> place() {
        Pattern statement = isAssert() ? ASSERT : REVERT;
        return lastStatement().map(place -> place.find(statement).orElse(place));
    }

    /** The same for each failure of one statement, and different for another's. */
    public String where() {
        return place().map(Place::toString)
                .orElseGet(() ->
                        (compiled == null ? "unknown code" : compiled.artifact().name()) + ", pc " + lastFork());
    }

    /** Compilers share the code that reverts among many statements, so what came before it tells more than it does. */
    private Optional<Place> lastStatement() {
        return IntStream.concat(IntStream.range(1, blocks.length), IntStream.range(0, Math.min(1, blocks.length)))
                .mapToObj(back ->
                        compiled == null ? List.<Place>of() : compiled.statementsAt(message.code(), blocks[back]))
                .filter(places -> !places.isEmpty())
                .findFirst()
                .map(Iterables::getLast);
    }

    /** Without a source map: the block before the shared one that reverts. */
    private int lastFork() {
        return blocks.length == 0 ? 0 : blocks[Math.min(1, blocks.length - 1)];
    }
}
