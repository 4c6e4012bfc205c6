package dev.chainstep.properties.report;

import com.google.common.collect.ImmutableMap;
import java.util.List;

/**
 * All that a run of a system could have reached, against which its {@link Coverage} is read.
 *
 * @param properties statements by id
 * @param labels by their full names
 * @param traceNoun what a summary calls a trace, and {@code stepNoun} a step
 */
public record Catalog(
        ImmutableMap<String, String> properties,
        List<String> labels,
        List<String> actions,
        List<String> reasons,
        String traceNoun,
        String stepNoun) {}
