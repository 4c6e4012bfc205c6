package dev.chainstep.engine.internal.report;

import com.google.common.io.Resources;
import java.net.URISyntaxException;
import java.nio.file.Path;

/**
 * Runs as the first release stored them; never write them anew. {@code late} is update with a late endorsement,
 * {@code churn} is quorum with four failures, and {@code passed} is three traces of boundary.
 */
final class OldRuns {
    private OldRuns() {}

    static Path file(String name) throws URISyntaxException {
        return Path.of(
                Resources.getResource("runs/" + name + StoredReport.SUFFIX).toURI());
    }

    static Report read(String name) throws URISyntaxException {
        return StoredReport.read(file(name));
    }
}
