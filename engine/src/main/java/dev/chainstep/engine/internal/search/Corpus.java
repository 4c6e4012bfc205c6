package dev.chainstep.engine.internal.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chainstep.engine.internal.run.TestCase;
import dev.chainstep.model.ChainOperation;
import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.sut.BadInputException;
import dev.chainstep.sut.internal.json.AtomicFile;
import dev.chainstep.sut.internal.json.FileErrors;
import dev.chainstep.sut.internal.json.Folders;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import dev.chainstep.sut.internal.json.TraceReader;
import dev.chainstep.sut.internal.json.TraceStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A folder of trace files from which a search starts, and to which it adds. Ours are named by their content, so shards
 * never write one name differently, and no file is ever changed or deleted.
 */
final class Corpus<C extends Record> {
    private static final int MOST_TRACES = 1000;
    private static final int MOST_STEPS = 1000;
    private static final Pattern OURS = Pattern.compile("found-[0-9a-f]{16}\\.jsonl");

    private final Model<C, ?> model;
    private final Optional<Path> folder;
    private final List<TestCase<C>> traces = new ArrayList<>();
    private int kept;

    private Corpus(Model<C, ?> model, Optional<Path> folder) {
        this.model = model;
        this.folder = folder;
    }

    /** Reads the user's own files first. */
    static <C extends Record> Corpus<C> open(Model<C, ?> model, Optional<Path> folder) {
        Corpus<C> corpus = new Corpus<>(model, folder);
        if (folder.isPresent() && Files.exists(folder.get())) {
            if (!Files.isDirectory(folder.get())) {
                throw new BadInputException(folder.get() + ": a corpus must be a folder");
            }
            Folders.below(folder.get(), file -> file.toString().matches("(?is).*\\.jsonl(\\.gz)?")).stream()
                    .sorted(Comparator.comparing(Corpus::isOurs))
                    .forEach(corpus::read);
        }
        return corpus;
    }

    /** As they were read. */
    List<TestCase<C>> traces() {
        return traces;
    }

    /** The same without forks and restarts: the steps of each one's winning branch. */
    List<TestCase<C>> branches() {
        return traces.stream().map(Corpus::winningBranch).toList();
    }

    boolean hasRoom() {
        return folder.isPresent() && traces.size() + kept < MOST_TRACES;
    }

    void keep(TestCase<C> trace) {
        if (!hasRoom()) {
            return;
        }
        kept++;
        String text = Stream.concat(
                        Stream.of(TraceHeader.of(model, trace.config()).write(model)),
                        trace.operations().stream().map(operation -> new TraceStep(operation, null, null).write()))
                .map(line -> JsonText.write(line) + "\n")
                .collect(Collectors.joining());
        String name = "found-" + Hashing.farmHashFingerprint64().hashString(text, UTF_8) + ".jsonl";
        Path file = folder.orElseThrow().resolve(name);
        try {
            AtomicFile.write(file, text);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot write: " + FileErrors.explain(e), e);
        }
    }

    private void read(Path file) {
        OperationForm form = new OperationForm(model);
        try (TraceReader reader = TraceReader.open(file)) {
            for (TraceHeader header = reader.nextHeader();
                    header != null && traces.size() < MOST_TRACES;
                    header = reader.nextHeader()) {
                TraceHeader begun = header;
                boolean isForFollowers =
                        header.support().follows() != null && model.carried().equals(model);
                if (header.system().equals(model.name()) && !isForFollowers) {
                    C config = reader.at(() -> begun.config(model));
                    List<Operation> operations = new ArrayList<>();
                    for (TraceStep step; operations.size() < MOST_STEPS && (step = reader.nextStep(form)) != null; ) {
                        operations.add(step.operation());
                    }
                    traces.add(new TestCase<>(config, operations, null));
                }
                while (reader.nextStepLine() != null) {}
            }
        } catch (BadInputException e) {
            // One of ours is only out of date, after a change to the system's operations.
            if (!isOurs(file)) {
                throw e;
            }
        }
    }

    private static boolean isOurs(Path file) {
        return OURS.matcher(file.getFileName().toString()).matches();
    }

    private static <C extends Record> TestCase<C> winningBranch(TestCase<C> trace) {
        List<Operation> branch = new ArrayList<>();
        for (Operation operation : trace.operations()) {
            if (operation instanceof ChainOperation.Rollback rollback) {
                branch.subList((int) Math.max(0, branch.size() - rollback.steps()), branch.size())
                        .clear();
            } else if (!(operation instanceof ChainOperation)) {
                branch.add(operation);
            }
        }
        return trace.withOperations(branch);
    }
}
