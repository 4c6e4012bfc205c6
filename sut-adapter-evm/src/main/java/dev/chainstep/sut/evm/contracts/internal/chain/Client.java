package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.model.Operation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Runs one trace after another on a testbed: it keeps a transcript, and asks the invariants after each change. */
public final class Client {
    private final Testbed testbed;
    private final Transcript transcript = new Transcript();
    private final List<Violation> violations = new ArrayList<>();
    private Deployment deployment;

    public Client(Project project, Tally tally) {
        testbed = new Testbed(project, tally, new Watch(project, tally), true);
        deployment = project.deployment(List.of(), BigInteger.ZERO);
    }

    public void start(Deployment config) {
        deployment = config;
        transcript.clear();
        violations.clear();
        testbed.start(config);
        violations.addAll(testbed.brokenAtStart());
    }

    /** @throws Roster.Absent if it names a contract that is not there */
    public Effect send(Invocation call) {
        Effect effect = testbed.send(call);
        transcript.add(new Transcript.Sent(call, effect, testbed.wording()));
        Violation own = Testbed.violationIn(call, effect);
        if (own != null) {
            violations.add(own);
        } else if (effect.changedState()) {
            violations.addAll(testbed.brokenInvariants());
        }
        return effect;
    }

    /** False if time cannot go so far. */
    public boolean pass(Operation tick) {
        boolean passed = testbed.pass(tick);
        if (passed) {
            transcript.add(new Transcript.Passed(testbed.timestamp(), testbed.block()));
            violations.addAll(testbed.brokenInvariants());
        }
        return passed;
    }

    public Testbed testbed() {
        return testbed;
    }

    public Deployment deployment() {
        return deployment;
    }

    public Transcript transcript() {
        return transcript;
    }

    /** Those of this trace so far. */
    public List<Violation> violations() {
        return violations;
    }
}
