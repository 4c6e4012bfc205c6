package dev.chainstep.simulator.quorum;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A Solidity mapping from small numbers: every number has a row, which is made when it is first used. */
final class Mapping<R> {
    private final List<@Nullable R> rows = new ArrayList<>();
    private final IntFunction<R> blank;

    Mapping(IntFunction<R> blank) {
        this.blank = blank;
    }

    R at(int number) {
        R row = find(number);
        if (row == null) {
            while (rows.size() <= number) {
                rows.add(null);
            }
            row = blank.apply(number);
            rows.set(number, row);
        }
        return row;
    }

    /** The row, if it has ever been used. */
    @Nullable
    R find(int number) {
        return number < rows.size() ? rows.get(number) : null;
    }

    /** The numbers whose rows have been used, ascending. */
    IntStream used() {
        return IntStream.range(0, rows.size()).filter(number -> rows.get(number) != null);
    }
}
