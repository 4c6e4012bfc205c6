package dev.chainstep.sut.process;

import dev.chainstep.sut.internal.json.Traces;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** A seeded stand-in for fuzzing, which also keeps the target working. */
class ReadersFuzzTargetProperties {
    @Property(seed = "1", tries = 1500)
    void aDamagedTraceIsReadOrRefusedWithItsPlace(@ForAll @IntRange(max = 9999) int position, @ForAll byte replacement)
            throws IOException {
        byte[] damaged = Traces.sample().getBytes(StandardCharsets.UTF_8);
        damaged[position % damaged.length] = replacement;
        ReadersFuzzTarget.fuzzerTestOneInput(damaged);
    }
}
