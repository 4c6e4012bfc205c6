package dev.chainstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LOCAL_LINK = Pattern.compile("\\]\\((?!https?:)([^)#]+)[^)]*\\)");

    /** Tests and examples are compiled and run, so code that is quoted from them is too. */
    @Test
    void everyJavaBlockIsQuotedFromATestOrAnExample() throws IOException {
        List<String> sources = new ArrayList<>();
        for (Path source : files(".java")) {
            if (source.startsWith(ROOT.resolve("examples"))
                    || source.toString().contains("test" + File.separator + "java")) {
                sources.add(squeezed(Files.readString(source)));
            }
        }
        List<String> strays = new ArrayList<>();
        for (Path page : files(".md")) {
            JAVA_BLOCK
                    .matcher(Files.readString(page))
                    .results()
                    .map(block -> squeezed(block.group(1)))
                    .filter(block -> sources.stream().noneMatch(source -> source.contains(block)))
                    .forEach(block -> strays.add(page + ": " + block));
        }
        assertThat(sources).isNotEmpty();
        assertThat(strays).isEmpty();
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : files(".md")) {
            LOCAL_LINK
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(link -> assertThat(page.resolveSibling(link.group(1)))
                            .as("a link in %s", page)
                            .exists());
        }
    }

    private static List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(file -> file.toString().endsWith(ending)
                            && !file.toString().matches(".*[/\\\\](target|node_modules|chainstep-out)[/\\\\].*"))
                    .toList();
        }
    }

    private static String squeezed(String code) {
        return CharMatcher.whitespace().removeFrom(code);
    }
}
