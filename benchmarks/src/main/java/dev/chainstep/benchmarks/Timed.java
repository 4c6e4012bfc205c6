package dev.chainstep.benchmarks;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import io.vavr.control.Try;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command that has ended, with the CPU time of all its processes. */
record Timed(int status, String output, double seconds) {
    private static final String SCRIPT = "TIMEFORMAT='cpu %U %S'; time \"$0\" \"$@\"";
    private static final Pattern CPU = Pattern.compile("cpu ([0-9.]+) ([0-9.]+)\\s*\\z");

    static Timed run(String... words) {
        ProcessBuilder command = new ProcessBuilder(Lists.newArrayList("bash", "-c", SCRIPT)).redirectErrorStream(true);
        command.command().addAll(List.of(words));
        command.environment().put("LC_NUMERIC", "C");
        return Try.of(() -> {
                    Process process = command.start();
                    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                    Matcher cpu = CPU.matcher(output);
                    checkState(cpu.find(), "%s was not timed: %s", words[0], output);
                    return new Timed(
                            process.waitFor(),
                            output,
                            Double.parseDouble(cpu.group(1)) + Double.parseDouble(cpu.group(2)));
                })
                .get();
    }

    /** The first group of a pattern in its output, which must be there. */
    double number(String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(output);
        checkState(found.find(), "no %s in: %s", pattern, output);
        return Double.parseDouble(found.group(1).replace(",", ""));
    }
}
