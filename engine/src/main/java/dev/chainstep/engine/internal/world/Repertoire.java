package dev.chainstep.engine.internal.world;

import dev.chainstep.engine.internal.derive.DerivedAction;
import dev.chainstep.engine.internal.explore.Choice;
import dev.chainstep.engine.internal.explore.Choices;
import dev.chainstep.engine.internal.explore.Domain;
import dev.chainstep.engine.internal.explore.Input;
import dev.chainstep.engine.internal.explore.SteeredDraw;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.engine.internal.run.Thrown;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Blueprint.WeightedAction;
import dev.chainstep.properties.Draw;
import dev.chainstep.properties.Flow;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.LockstepAction;
import dev.chainstep.sut.Support;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns choices into a suite's configs and operations, the same on the model alone and with the SUT. Each operation comes
 * from one of the suite's Actions in the state at hand, or from a trace of the corpus, so none is sent that they exclude.
 */
public final class Repertoire<C extends Record, S> {
    /**
     * How far a trace has come.
     *
     * @param draw holds what the trace has chosen once
     * @param recorded the trace of the corpus from which it began, or -1
     * @param followed how many steps it has followed that trace for; -1 once it has left it
     */
    public record Cursor(SteeredDraw draw, int recorded, int followed) {}

    /** A config, and the draw with which its opening goes on. */
    public record Start<C>(C config, SteeredDraw draw, int recorded) {}

    private static final Domain POSITION = Domain.options("position", Integer.MAX_VALUE);

    private final Blueprint<C, S> suite;
    private final List<WeightedAction<S>> actions;
    private final List<TestCase<C>> corpus;
    private final Support support;
    private final Domain origin;

    public Repertoire(Blueprint<C, S> suite, Support support, List<TestCase<C>> corpus) {
        this.suite = suite;
        this.support = support;
        this.corpus = corpus;
        actions = suite.generation().actions().toJavaList();
        origin = Domain.options("origin", corpus.size() + 1).favouring(List.of(BigInteger.ZERO));
    }

    public Blueprint<C, S> suite() {
        return suite;
    }

    /** The last is the one that follows the corpus. */
    public int actions() {
        return actions.size() + 1;
    }

    /** A plain jqwik action may use the SUT behind our back, so it plays only in plain walks. */
    public int weight(int action) {
        WeightedAction<S> weighted = action < actions.size() ? actions.get(action) : null;
        boolean isSteerable = weighted != null
                && (weighted.source() instanceof LockstepAction || suite.sendsBlocks())
                && !(weighted.source() instanceof DerivedAction && !support.takes(weighted.name()));
        return weighted != null && isSteerable ? weighted.weight() : 0;
    }

    boolean isEssential(int action) {
        return action < actions.size()
                && !isDerived(action)
                && actions.get(action).essential();
    }

    public boolean isSteerable() {
        return IntStream.range(0, actions.size()).anyMatch(action -> weight(action) > 0);
    }

    /** They come after the written ones. */
    public boolean hasDerived() {
        return isDerived(actions.size() - 1);
    }

    boolean isDerived(int action) {
        return 0 <= action && action < actions.size() && actions.get(action).source() instanceof DerivedAction;
    }

    /** Derived amounts may be larger than anyone meant a model's arithmetic to take, which is no fault of the model. */
    boolean excuses(Throwable thrown) {
        return hasDerived() && Thrown.isOverflow(thrown);
    }

    boolean takes(Operation operation) {
        return support.takes(operation);
    }

    boolean isEnabled(int action, Lockstep<S> lockstep, Cursor cursor) {
        return actions.get(action).enabled().test(new Flow<>(lockstep, cursor.draw()));
    }

    /** The inputs that follow a trace of the corpus. */
    public List<Input> inputsOf(int recorded) {
        List<Input> inputs = new ArrayList<>();
        inputs.add(new Input(Input.START, List.of(new Choice(origin, BigInteger.valueOf(recorded + 1L)))));
        for (int i = 0; i < corpus.get(recorded).operations().size(); i++) {
            inputs.add(new Input(actions.size(), List.of(new Choice(POSITION, BigInteger.valueOf(i)))));
        }
        return inputs;
    }

    /** Null if the config does not go with the fields that are pinned. */
    public @Nullable Start<C> start(Choices choices, long seed) {
        int recorded = corpus.isEmpty() ? -1 : choices.draw(origin).intValue() - 1;
        SteeredDraw draw = new SteeredDraw(Draw.seeded(seed, suite.configs().pins()), choices);
        try {
            C config = recorded < 0
                    ? suite.configs().generator().apply(draw)
                    : corpus.get(recorded).config();
            return new Start<>(
                    suite.configs().pins().applyTo(config, suite.model().configType()), draw, recorded);
        } catch (IllegalArgumentException refused) {
            return null;
        }
    }

    /** A trace of the corpus holds its own opening. */
    public Cursor open(Start<C> start, Lockstep<S> lockstep) {
        if (start.recorded() < 0) {
            suite.generation().opening().accept(new Flow<>(lockstep, start.draw()));
        }
        start.draw().release();
        return new Cursor(start.draw(), start.recorded(), 0);
    }

    /** Performs what the action draws, if it is enabled. */
    public Cursor play(int action, Choices choices, Lockstep<S> lockstep, Cursor at) {
        if (action == actions.size()) {
            return follow(choices.draw(POSITION).intValue(), lockstep, at);
        }
        SteeredDraw draw = new SteeredDraw(at.draw(), choices);
        Flow<S> flow = new Flow<>(lockstep, draw);
        WeightedAction<S> playing = actions.get(action);
        Operation operation = playing.enabled().test(flow) ? playing.play().apply(flow) : null;
        draw.release();
        if (operation != null) {
            lockstep.perform(operation);
        }
        return new Cursor(draw, at.recorded(), -1);
    }

    /** In another state than the one that it was recorded in, only a derived Action might have drawn an operation. */
    private Cursor follow(int position, Lockstep<S> lockstep, Cursor at) {
        List<Operation> operations =
                at.recorded() < 0 ? List.of() : corpus.get(at.recorded()).operations();
        boolean isInPlace = position == at.followed();
        if (position < operations.size() && (isInPlace || hasDerived())) {
            lockstep.perform(operations.get(position));
        }
        return new Cursor(at.draw(), at.recorded(), isInPlace ? position + 1 : -1);
    }
}
