package dev.chainstep.engine.internal.explore;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.properties.Draw;
import java.math.BigInteger;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import org.jspecify.annotations.Nullable;

/** The draws of one step of an Action, each of which is a choice that the explorer makes within the draw's range. */
public final class SteeredDraw extends Draw {
    /** The choices of an Action have no names, and so are told apart by their order. */
    private static final String UNNAMED = "";

    private static final Domain ANY_LONG =
            range(BigInteger.valueOf(Long.MIN_VALUE), BigInteger.valueOf(Long.MAX_VALUE));

    /** A draw from an arbitrary costs as much as so many steps of a model. */
    private static final int ARBITRARY_COST = 50;

    private @Nullable Choices choices;
    private int cost;

    public SteeredDraw(Draw earlier, Choices choices) {
        super(earlier);
        this.choices = choices;
    }

    /** The choices behind a draw, for an Action that can say more of what it wants than a range. */
    public static Choices choicesOf(Draw draw) {
        return draw instanceof SteeredDraw steered && steered.choices != null ? steered.choices : new Guesses(draw);
    }

    /** Ends the step. From now on it draws by chance. */
    public void release() {
        choices = null;
    }

    /** What its draws cost beyond an ordinary step. */
    public int cost() {
        return cost;
    }

    @Override
    public long anyLong() {
        return choices == null ? super.anyLong() : choices.draw(ANY_LONG).longValue();
    }

    @Override
    public int below(int bound) {
        checkArgument(bound > 0, "nothing to draw from");
        return choices == null
                ? super.below(bound)
                : choices.draw(Domain.options(UNNAMED, bound)).intValue();
    }

    @Override
    public long between(long low, long high) {
        return choices == null
                ? super.between(low, high)
                : between(BigInteger.valueOf(low), BigInteger.valueOf(high)).longValue();
    }

    @Override
    public BigInteger between(BigInteger low, BigInteger high) {
        return choices == null || low.compareTo(high) > 0 ? super.between(low, high) : choices.draw(range(low, high));
    }

    @Override
    public <T> T fromSupplied(Supplier<Arbitrary<T>> arbitrary) {
        cost += ARBITRARY_COST;
        return super.fromSupplied(arbitrary);
    }

    private static Domain range(BigInteger low, BigInteger high) {
        return Domain.of(UNNAMED, UNNAMED, Domain.Kind.RANGE, low, high);
    }
}
