package dev.chainstep.engine.internal.files;

import dev.chainstep.engine.internal.blocks.Followers;
import dev.chainstep.model.Model;
import dev.chainstep.model.Observation;
import dev.chainstep.properties.Blueprint;
import dev.chainstep.properties.Suite;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One trace of a file, whose steps are read as they are needed. */
public final class FileTrace {
    /** Requirements and rollbacks may look back at any step, so a trace that is judged must fit in the heap. */
    private static final long MOST_STEPS = Runtime.getRuntime().maxMemory() / 1024;

    static final String TOO_LONG =
            "past a limit: the trace does not fit in memory, which takes at most one step for each"
                    + " kilobyte of heap. Give Java more, as in JAVA_OPTS=-Xmx4g";

    private final Path file;
    private final TraceReader reader;
    private final TraceHeader header;
    private final int number;
    private int length;

    FileTrace(Path file, TraceReader reader, TraceHeader header, int number) {
        this.file = file;
        this.reader = reader;
        this.header = header;
        this.number = number;
    }

    public String name() {
        return Objects.requireNonNullElse(header.name(), "trace " + number);
    }

    public Suite<?, ?> suite(Function<String, Suite<?, ?>> suites) {
        try {
            return suites.apply(header.system());
        } catch (BadInputException e) {
            throw reader.error(String.valueOf(e.getMessage()));
        }
    }

    /** The suite as it judges the SUT that this trace was recorded from. */
    public Blueprint<?, ?> parts(Suite<?, ?> suite) {
        return header.support().follows() == null ? suite.parts() : Followers.derive(suite.parts(), header.support());
    }

    Path file() {
        return file;
    }

    TraceReader reader() {
        return reader;
    }

    TraceHeader header() {
        return header;
    }

    <C extends Record> C config(Model<C, ?> model) {
        return reader.at(() -> header.config(model));
    }

    /** The observation before the first step: the recorded one, else the model's; null if there is neither. */
    <C extends Record, S> @Nullable Observation firstState(Blueprint<C, S> suite) {
        return header.state() != null || !suite.hasModel()
                ? header.state()
                : suite.model().view().observe(suite.model().initial(config(suite.model())));
    }

    /** Null at the end. */
    @Nullable
    TraceStep next(OperationForm form) {
        TraceStep step = reader.nextStep(form);
        if (step != null && ++length > MOST_STEPS) {
            throw reader.error(TOO_LONG);
        }
        return step;
    }

    /** How many steps have been read. */
    int length() {
        return length;
    }
}
