package dev.chainstep.engine.internal.files;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import dev.chainstep.engine.internal.investigate.SavedFailure;
import dev.chainstep.engine.internal.run.ScenarioName;
import dev.chainstep.model.Model;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceStep;
import java.util.ArrayList;
import java.util.List;

/** Writes a trace as a JUnit test. */
public final class JUnitSource {
    private JUnitSource() {}

    /** {@code suite} is the Java expression of the suite with its SUT. */
    public static String of(FileTrace trace, Model<?, ?> model, String suite) {
        JavaSource java = new JavaSource();
        List<String> arguments =
                new ArrayList<>(List.of(JavaSource.quoted(trace.name()), java.expression(trace.config(model))));
        OperationForm form = new OperationForm(model);
        int given =
                ScenarioName.parse(trace.name()).map(ScenarioName::afterSteps).orElse(Integer.MAX_VALUE);
        for (TraceStep step = trace.next(form); step != null; step = trace.next(form)) {
            if (trace.length() <= given) {
                arguments.add(java.expression(step.operation()));
            }
        }
        String words = model.name().replaceAll("[^A-Za-z0-9]+", "-").replaceFirst("^[^A-Za-z]+", "");
        return (java.packageName().isEmpty() ? "" : "package " + java.packageName() + ";\n\n")
                + java.imports().map(name -> "import " + name + ";\n").collect(joining())
                + """

                class %sFailureTest {
                    @org.junit.jupiter.api.Test
                    void replay() {
                        %s.replay(
                                %s);
                    }
                }
                """.formatted(
                                CaseFormat.LOWER_HYPHEN.to(CaseFormat.UPPER_CAMEL, words),
                                suite + faultsOf(trace),
                                String.join(",\n                ", arguments));
    }

    /** The calls that switch on the seeded faults with which a failure was found. */
    private static String faultsOf(FileTrace trace) {
        List<String> words = SavedFailure.of(trace.header())
                .map(SavedFailure::sut)
                .map(Splitter.on(" --fault ")::splitToList)
                .orElse(List.of());
        return words.size() < 2 || !words.get(0).equals("builtin")
                ? ""
                : words.stream().skip(1).map(JavaSource::quoted).collect(joining(", ", ".withFaults(", ")"));
    }
}
