package dev.chainstep.properties.invariant;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a requirement says what it found. Each verdict counts as one exercise of the requirement. */
public final class Check {
    long exercised;
    long unchecked;

    @Nullable
    Breach complaint;

    private final Requirement requirement;

    /** How often it had been exercised when the verbose log last named it. */
    long told;

    private final Runnable onComplaint;

    Check(Requirement requirement, Runnable onComplaint) {
        this.requirement = requirement;
        this.onComplaint = onComplaint;
    }

    /** The requirement applied here, and holds if the condition does. The message says what was wrong, in a sentence. */
    public void that(boolean condition, Supplier<String> message) {
        exercised++;
        if (!condition && complaint == null) {
            complain(new Breach(requirement.id(), requirement.statement(), message.get()));
        }
    }

    public void fail(String message) {
        that(false, () -> message);
    }

    /** Fails under another id, for a requirement that stands for many properties which only the run can name. */
    public void fail(Breach breach) {
        exercised++;
        if (complaint == null) {
            complain(breach);
        }
    }

    /** The requirement applied here, but the two ends of a long tick cannot show whether it held. */
    public void unchecked() {
        unchecked++;
    }

    void reset() {
        exercised = 0;
        unchecked = 0;
        told = 0;
    }

    private void complain(Breach breach) {
        complaint = breach;
        onComplaint.run();
    }

    /** A property that a step broke: its id, what it demands, and what was wrong here. */
    public record Breach(String property, String statement, String message) {}
}
