package dev.chainstep.evm.internal;

import com.google.common.base.Ascii;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.chainstep.evm.internal.vm.UnsupportedException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * Runs a folder's {@code .jsonl} and {@code .jsonl.gz} files of Ethereum's state tests, for {@code .ci/evm-vectors}.
 * A line holds {@code file}, {@code name}, {@code fork}, {@code env}, {@code pre} and {@code cases}. A case holds
 * {@code id}, an unsigned {@code tx}, {@code post} as changes to {@code pre}, {@code logsHash}, and perhaps
 * {@code gasUsed} or {@code rejected}.
 */
final class StateTests {
    private static final int LONGEST_SHOWN = 1000;

    private int passed;
    private int failed;
    private int skipped;

    private StateTests() {}

    public static void main(String[] arguments) throws IOException {
        StateTests run = new StateTests();
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]), FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.jsonl(\\.gz)?"))
                    .sorted()
                    .toList()) {
                run.file(file);
            }
        }
        System.out.println(run.passed + " passed, " + run.failed + " failed, " + run.skipped + " skipped");
        System.exit(run.failed == 0 && run.passed > 0 ? 0 : 1);
    }

    private void file(Path file) throws IOException {
        try (InputStream raw = Files.newInputStream(file);
                BufferedReader lines = new BufferedReader(new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw, StandardCharsets.UTF_8))) {
            lines.lines().filter(line -> !line.isBlank()).forEach(line -> {
                JsonObject test = JsonParser.parseString(line).getAsJsonObject();
                for (JsonElement variant : test.getAsJsonArray("cases")) {
                    judge(new StateTestCase(test, variant.getAsJsonObject()));
                }
            });
        }
    }

    private void judge(StateTestCase one) {
        try {
            one.difference().ifPresentOrElse(how -> fail(one, how), () -> passed++);
        } catch (UnsupportedException lacking) {
            if (lacking.getMessage().contains("precompile")) {
                skipped++;
            } else {
                fail(one, "needs " + lacking.getMessage());
            }
        } catch (RuntimeException e) {
            fail(one, e.toString());
        }
    }

    private void fail(StateTestCase one, String how) {
        failed++;
        System.out.println("FAILED " + one + ": " + Ascii.truncate(how, LONGEST_SHOWN, "..."));
    }
}
