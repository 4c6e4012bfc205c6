package dev.chainstep.engine.internal.report;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.properties.report.Printable;
import dev.chainstep.sut.internal.json.RecordForm;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Texts that a report's files must not hold, wherever they turn up, each with what stands in its place. */
public final class Secrets {
    /** The longest first, since one secret may begin with another. */
    private final Map<String, String> standIns =
            new TreeMap<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    public void add(String secret, String standIn) {
        Stream.of(secret, Printable.shellWord(secret).replaceAll("^['\"]|['\"]$", ""))
                .flatMap(form -> Stream.of(
                        form, Printable.line(form), form.replace("\n", "\n  ").replace("\t", "    ")))
                .forEach(form -> standIns.put(form, standIn));
    }

    public Report hideIn(Report report) {
        return standIns.isEmpty() ? report : RecordForm.read(Report.class, hideIn(RecordForm.valueOf(report)));
    }

    private Value hideIn(Value value) {
        if (value instanceof Value.Text) {
            String text = value.asText();
            for (Map.Entry<String, String> standIn : standIns.entrySet()) {
                text = text.replace(standIn.getKey(), standIn.getValue());
            }
            return Value.of(text);
        } else if (value instanceof Fields) {
            return Value.object(Maps.transformValues(value.asObject(), this::hideIn));
        }
        return value instanceof Value.Items ? Value.from(Lists.transform(value.asList(), this::hideIn)) : value;
    }
}
