package dev.chainstep.engine.internal.blocks;

import dev.chainstep.properties.Blueprint;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.Following;
import dev.chainstep.sut.Support;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.internal.SelfTimed;

/** Puts {@link RollingSut} and {@link LaggingSut} before the SUTs that need them. */
final class Adapters {
    private Adapters() {}

    static <C extends Record> Blueprint.Subject<C> around(Blueprint<C, ?> suite, Support support, Following following) {
        Blueprint.Subject<C> subject = suite.subject();
        SutFactory<C> reference = subject.reference();
        if (reference != null
                && following.style() == Following.Style.LONGEST_BRANCH
                && following.ties() == Following.Ties.EITHER) {
            throw new BadInputException(
                    "a follower can be compared with a reference only if both say how they decide ties");
        }
        boolean asItIs = (support.follows() != null && following.lagMillis() == 0)
                || (subject.own() == null && subject.node() == null);
        return new Blueprint.Subject<>(
                asItIs ? subject.own() : new Adapted<>(suite.sutFactory(), following),
                subject.node(),
                subject.faults(),
                subject.isChosen(),
                reference == null ? null : new Adapted<>(reference, following));
    }

    private static final class Adapted<C> implements SutFactory<C> {
        private final SutFactory<C> factory;
        private final Following following;
        private volatile String name;

        Adapted(SutFactory<C> factory, Following following) {
            this.factory = factory;
            this.following = following;
            name = factory.name();
        }

        @Override
        public Sut<C> open() throws Exception {
            Sut<C> sut = factory.open();
            name = factory.name().isEmpty() ? sut.getClass().getName() : factory.name();
            Sut<C> rolling = new RollingSut<>(sut, following);
            Sut<C> waiting = following.lagMillis() > 0 ? new LaggingSut<>(rolling) : rolling;
            return sut instanceof SelfTimed ? new Timed<>(waiting) : waiting;
        }

        @Override
        public boolean isolated() {
            return factory.isolated();
        }

        @Override
        public String name() {
            return name;
        }
    }

    private static final class Timed<C> extends ForwardingSut<C> implements SelfTimed {
        Timed(Sut<C> inner) {
            super(inner);
        }
    }
}
