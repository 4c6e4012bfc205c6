package dev.chainstep.sut;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.BlockOperation;
import dev.chainstep.model.Default;
import java.time.Duration;

/**
 * How a SUT follows blocks; see {@link Support#following}. It is then sent {@link BlockOperation}s.
 *
 * @param lagMillis how long a step may take to show, after its reply; 0 if it shows at once
 */
public record Following(
        Style style,
        @Default("false") boolean announcements,
        @Default("false") boolean repeats,
        @Default("false") boolean earlyBlocks,
        @Default("either") Ties ties,
        @Default("0") long lagMillis,
        @Default("none") Progress progress) {
    /** It receives blocks of every branch, and chooses the longest, as a node or a light wallet does. */
    public static final Following LONGEST_BRANCH = of(Style.LONGEST_BRANCH);

    /** It is told to roll forward and backward, as an indexer is. */
    public static final Following ROLLS = of(Style.ROLLS);

    public enum Style {
        LONGEST_BRANCH,
        ROLLS
    }

    /** Which of two equally long branches it takes. */
    public enum Ties {
        EITHER,
        FIRST_SEEN,
        LAST_SEEN
    }

    /** What a SUT that lags shows under the key {@code processed}. */
    public enum Progress {
        NONE,
        /** How many steps it has written since the trace began, restarts aside. */
        STEPS,
        /** The id of the last block that it has written or rolled back to. */
        BLOCK
    }

    public Following {
        checkArgument(
                !earlyBlocks || progress != Progress.BLOCK,
                "with early blocks there is no one last block; tell the progress in steps");
        checkArgument(lagMillis >= 0, "lagMillis must be 0 or more");
        checkArgument(lagMillis > 0 || progress == Progress.NONE, "a SUT that tells its progress must give lagMillis");
        checkArgument(
                style == Style.LONGEST_BRANCH || (!earlyBlocks && ties == Ties.EITHER),
                "a SUT that is told to roll gets no early blocks and decides no ties");
    }

    private static Following of(Style style) {
        return new Following(style, false, false, false, Ties.EITHER, 0, Progress.NONE);
    }

    /** It also takes transactions that are in no block yet. */
    public Following withAnnouncements() {
        return new Following(style, true, repeats, earlyBlocks, ties, lagMillis, progress);
    }

    /** It ignores a block that it already has, and a roll backward to its own tip. */
    public Following withRepeats() {
        return new Following(style, announcements, true, earlyBlocks, ties, lagMillis, progress);
    }

    /** It keeps a block that comes before its parent, until the parent comes. */
    public Following withEarlyBlocks() {
        return new Following(style, announcements, repeats, true, ties, lagMillis, progress);
    }

    public Following withTies(Ties rule) {
        return new Following(style, announcements, repeats, earlyBlocks, rule, lagMillis, progress);
    }

    /**
     * It replies before it has written. It is compared when its key {@code processed} has caught up, which must be
     * within this time; with {@link Progress#NONE}, at the end of this time.
     */
    public Following withLag(Duration longest, Progress says) {
        return new Following(style, announcements, repeats, earlyBlocks, ties, longest.toMillis(), says);
    }
}
