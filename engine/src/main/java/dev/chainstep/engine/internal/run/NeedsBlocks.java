package dev.chainstep.engine.internal.run;

import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Support;
import java.util.Optional;

/** Only a SUT that has started says that it follows blocks. Its first trace then ends with this cause, before a step. */
public final class NeedsBlocks extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Support support;

    private NeedsBlocks(Support support) {
        super(null, null, false, false);
        this.support = support;
    }

    static BadInputException refusal(Support support) {
        return new BadInputException(
                "a SUT that follows blocks is tested with check, run or replay, and not step by step or as a jqwik chain",
                new NeedsBlocks(support));
    }

    /** What the SUT supports, if that is why it was refused. */
    public static Optional<Support> behind(BadInputException refusal) {
        return refusal.getCause() instanceof NeedsBlocks cause ? Optional.of(cause.support) : Optional.empty();
    }
}
