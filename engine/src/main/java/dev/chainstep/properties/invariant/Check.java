package dev.chainstep.properties.invariant;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a requirement says what it found. Each verdict counts as one exercise of the requirement. */
public final class Check {
    long exercised;
    long unchecked;

    @Nullable
    String complaint;

    /** How often it had been exercised when the verbose log last named it. */
    long told;

    private final Runnable onComplaint;

    Check(Runnable onComplaint) {
        this.onComplaint = onComplaint;
    }

    /** The requirement applied here, and holds if the condition does. The message says what was wrong, in a sentence. */
    public void that(boolean condition, Supplier<String> message) {
        exercised++;
        if (!condition) {
            complain(message);
        }
    }

    public void fail(String message) {
        that(false, () -> message);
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

    private void complain(Supplier<String> message) {
        if (complaint == null) {
            complaint = message.get();
            onComplaint.run();
        }
    }
}
