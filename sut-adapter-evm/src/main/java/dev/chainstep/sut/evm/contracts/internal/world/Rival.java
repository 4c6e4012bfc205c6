package dev.chainstep.sut.evm.contracts.internal.world;

import static java.util.Objects.requireNonNull;

import dev.chainstep.evm.internal.Receipt;
import dev.chainstep.model.Key;
import dev.chainstep.sut.evm.contracts.internal.chain.Effect;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Seen;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import dev.chainstep.sut.evm.contracts.internal.chain.Views;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reference release, which takes each step too. Its branches guide as well: one of them may be what was dropped. */
final class Rival {
    final Probe probe;
    final Testbed testbed;

    private final Testbed subject;
    private final Views views;
    private final Views subjectsViews;

    Rival(Project reference, Scope scope, Testbed subject) {
        Tally unreported = new Tally(reference);
        probe = new Probe(reference, unreported, 1);
        testbed = new Testbed(reference, unreported, probe, false);
        this.subject = subject;
        views = new Views(testbed, scope);
        subjectsViews = new Views(subject, scope);
    }

    /** Whether the call does here what it did to the subject. */
    boolean agrees(Invocation call, Effect theirs) {
        Invocation own = requireNonNull(testbed.project().counterpartOf(call));
        try {
            Effect ours = testbed.send(own);
            return isSame(ours.receipt(), theirs.receipt())
                    || Seen.of(own, ours, testbed.wording()).equals(Seen.of(call, theirs, subject.wording()));
        } catch (Roster.Absent e) {
            return false;
        }
    }

    private static boolean isSame(Receipt one, Receipt other) {
        return one.status() == other.status()
                && Arrays.equals(one.output(), other.output())
                && one.logs().equals(other.logs());
    }

    /** The name of a view that differs now. */
    @Nullable
    String differingView() {
        Map<Key, Views.Reading> ours = views.readings();
        for (Map.Entry<Key, Views.Reading> theirs : subjectsViews.readings().entrySet()) {
            Views.Reading own = ours.get(theirs.getKey());
            if (own == null || !own.valueOn(testbed).equals(theirs.getValue().valueOn(subject))) {
                return theirs.getValue().call().endpoint().name();
            }
        }
        return null;
    }
}
