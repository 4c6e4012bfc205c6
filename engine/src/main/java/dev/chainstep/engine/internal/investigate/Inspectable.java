package dev.chainstep.engine.internal.investigate;

import dev.chainstep.model.Operation;
import dev.chainstep.properties.report.Failure;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.SutFactory;
import java.util.List;
import java.util.Optional;

/** Opens SUTs whose code is known to it, as compiled contracts are, and so has more to say of a failure and of a run. */
public interface Inspectable<C> extends SutFactory<C> {
    /** A failure in the form of another tool, such as {@code forge}. The suffix has its dot. */
    record Exhibit(String tool, String suffix, String text) {}

    /**
     * What its SUTs did in a run.
     *
     * @param unchecked what they met and could not check, a sentence each
     * @param doubt why a search that found nothing proves nothing
     */
    record Inspection(Insight insight, List<String> unchecked, Optional<String> doubt) {
        static final Inspection NONE = new Inspection(Insight.NONE, List.of(), Optional.empty());
    }

    /** What to save beside the failure's own file, whose name begins with {@code stem}. */
    Optional<Exhibit> exhibit(C config, List<Operation> operations, Failure failure, String stem);

    /** Tells of all since it was last asked. */
    Inspection endRun();
}
