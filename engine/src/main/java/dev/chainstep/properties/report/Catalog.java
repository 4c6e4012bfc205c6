package dev.chainstep.properties.report;

import com.google.common.collect.ImmutableMap;
import dev.chainstep.properties.Narrator;
import java.util.List;

/**
 * All that a run of a system could have reached, against which its {@link Coverage} is read.
 *
 * @param properties statements by id
 * @param labels by their full names
 */
public record Catalog(
        ImmutableMap<String, String> properties,
        List<String> labels,
        List<String> actions,
        List<String> reasons,
        List<Narrator.Edge> edges) {}
