package dev.chainstep.sut.evm.contracts.internal.exhibit;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.properties.report.SystemResult.Insight;
import dev.chainstep.sut.evm.contracts.internal.build.Place;
import dev.chainstep.sut.evm.contracts.internal.build.SourceFile;
import dev.chainstep.sut.evm.contracts.internal.chain.Compiled;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Which lines of the source ran. A line has run if any instruction has that begins on it. */
public final class LinesRun {
    private LinesRun() {}

    public static List<Insight.Source> of(Project project, Tally tally) {
        Map<SourceFile, SortedMap<Integer, Boolean>> files = new TreeMap<>(Comparator.comparing(SourceFile::path));
        for (Compiled compiled : project.codes()) {
            Code code = Code.of(compiled.bytecode().instructions());
            boolean[] entered = tally.blocksRun(compiled);
            for (int start = 0; start < code.size(); start = code.endOfBlock(start)) {
                for (Place place : compiled.statementsAt(code, start)) {
                    if (place.file().hasText()) {
                        files.computeIfAbsent(place.file(), file -> new TreeMap<>())
                                .merge(place.line(), entered[start], Boolean::logicalOr);
                    }
                }
            }
        }
        return files.entrySet().stream()
                .map(file -> source(file.getKey(), file.getValue()))
                .toList();
    }

    private static Insight.Source source(SourceFile file, SortedMap<Integer, Boolean> ran) {
        List<String> text = file.lines();
        return new Insight.Source(
                file.path(),
                ran.entrySet().stream()
                        .map(line ->
                                new Insight.Line(line.getKey(), text.get(line.getKey() - 1), line.getValue(), false))
                        .toList());
    }
}
