package dev.chainstep.benchmarks.mutants;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/**
 * An entry of PIT's report.
 *
 * @param key the method, the change and the text of the line, which all stay when lines shift
 */
record Mutant(String key, int line, String status, boolean killed) {
    private static final String NODES = "dev.chainstep.simulator.";

    static List<Mutant> read(Path report) throws IOException, ParserConfigurationException, SAXException {
        NodeList entries = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(report.toFile())
                .getElementsByTagName("mutation");
        List<Element> inCodeOrder = IntStream.range(0, entries.getLength())
                .mapToObj(i -> (Element) entries.item(i))
                .sorted(Comparator.comparingInt((Element entry) -> number(entry, "lineNumber"))
                        .thenComparing(entry -> text(entry, "mutatedMethod"))
                        .thenComparingInt(entry -> number(entry, "index")))
                .toList();
        Multiset<String> seen = HashMultiset.create();
        List<Mutant> mutants = new ArrayList<>();
        for (Element entry : inCodeOrder) {
            String type = text(entry, "mutatedClass");
            Path source = Path.of("simulator/src/main/java", type.replace('.', '/'))
                    .resolveSibling(text(entry, "sourceFile"));
            int line = number(entry, "lineNumber");
            String method = type.substring(NODES.length()) + "."
                    + text(entry, "mutatedMethod").replaceAll("lambda\\$(.*)\\$\\d+", "$1");
            String change = text(entry, "mutator").replaceAll(".*\\.|Mutator$", "");
            String code = Files.readAllLines(source).get(line - 1).strip();
            int nth = seen.add(method + change + code, 1) + 1;
            String status = entry.getAttribute("status");
            // PIT counts a JVM that died for any reason as a kill.
            boolean killed = Boolean.parseBoolean(entry.getAttribute("detected")) && !status.equals("RUN_ERROR");
            mutants.add(new Mutant(String.join("\t", method, change + " " + nth, code), line, status, killed));
        }
        return mutants;
    }

    private static int number(Element entry, String tag) {
        return Integer.parseInt(text(entry, tag));
    }

    private static String text(Element entry, String tag) {
        return entry.getElementsByTagName(tag).item(0).getTextContent();
    }
}
