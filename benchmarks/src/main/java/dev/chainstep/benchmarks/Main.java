package dev.chainstep.benchmarks;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code benchmarks/run [--quick] [--write] [SECTION...]}, from the root of the checkout. */
public final class Main {
    private static final Path PAGE = Path.of("docs/performance.md");

    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> names = Lists.newArrayList(arguments);
        boolean quick = names.remove("--quick");
        boolean write = names.remove("--write");
        Map<String, Section> all = Maps.uniqueIndex(List.of(Section.values()), Section::label);
        if (!all.keySet().containsAll(names)) {
            System.err.println("usage: benchmarks/run [--quick] [--write] [SECTION...]\nsections: "
                    + String.join(", ", all.keySet()));
            System.exit(2);
        }
        List<Section> chosen = names.isEmpty()
                ? all.values().stream().filter(Section::isDefault).toList()
                : names.stream().map(all::get).toList();
        boolean failed = false;
        for (Section section : chosen) {
            System.out.println("## " + section.label() + "\n");
            Process child = section.fork(quick);
            String tables = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            System.out.println(tables);
            if (child.waitFor() != 0) {
                failed = true;
            } else if (write) {
                Files.writeString(PAGE, replaced(Files.readString(PAGE), section, tables));
            }
        }
        System.exit(failed ? 1 : 0);
    }

    /** The page with new text between the section's two marks, if it has them. */
    static String replaced(String page, Section section, String tables) {
        String opening = "<!-- " + section.label() + " -->\n";
        int from = page.indexOf(opening);
        int to = page.indexOf("<!-- /" + section.label() + " -->");
        return from < 0 || to < from ? page : page.substring(0, from) + opening + tables + page.substring(to);
    }
}
