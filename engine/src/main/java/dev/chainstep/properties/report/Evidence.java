package dev.chainstep.properties.report;

import dev.chainstep.model.Operation;
import dev.chainstep.properties.invariant.Branch;
import java.util.List;

/**
 * A failing trace as it ran.
 *
 * @param branch its {@link Branch#history()} lacks a last step in which the SUT threw, died or hung
 * @param operations up to and including the failing one
 * @param comparedWith what every step was compared with, such as {@code model}; empty if nothing
 */
public record Evidence(Branch branch, List<Operation> operations, String comparedWith) {}
