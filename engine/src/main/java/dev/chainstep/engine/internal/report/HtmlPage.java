package dev.chainstep.engine.internal.report;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.chainstep.model.Value;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page: a template with its styles, its scripts and the report's data inside. The scripts draw all of it. */
final class HtmlPage {
    private static final Pattern INCLUDE = Pattern.compile("/\\* include (\\S+) \\*/");

    /** What the page says of a system in the terminal's words. */
    record Summary(String title, String verdict, String headline, List<Untested> untested, List<String> broke) {
        Summary(SystemReport system) {
            this(
                    system.title(),
                    system.verdict().word(),
                    system.headline(),
                    Untested.in(system),
                    Lists.transform(system.failures(), FailureReport::what));
        }
    }

    private HtmlPage() {}

    /** {@code data} is the report's JSON form. */
    static String of(Report report, Value data) throws IOException {
        Value all = Value.from(ImmutableMap.of(
                "verdict",
                report.verdict().word(),
                "summaries",
                Lists.transform(report.systems(), Summary::new),
                "report",
                data));
        StringBuilder page = new StringBuilder();
        Matcher include = INCLUDE.matcher(resource("page.html"));
        while (include.find()) {
            include.appendReplacement(page, "");
            // Without a "<", no text can end the script element or open a comment in it.
            page.append(
                    include.group(1).equals("data")
                            ? JsonText.write(all).replace("<", "\\u003c")
                            : resource(include.group(1)));
        }
        return include.appendTail(page).toString();
    }

    private static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(HtmlPage.class, name), StandardCharsets.UTF_8);
    }
}
