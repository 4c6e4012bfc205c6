package dev.chainstep.sut.evm.contracts.internal.suite;

import com.google.common.collect.ImmutableList;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Bytes;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Shortcuts;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Project;
import dev.chainstep.sut.evm.contracts.internal.chain.Roster;
import dev.chainstep.sut.evm.contracts.internal.chain.Senders;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import dev.chainstep.sut.evm.contracts.internal.chain.Watch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Shrinks traces whose calls pass hashes that earlier calls computed, such as ids. A step that is dropped or changed
 * changes those hashes, so each candidate is run, and its later steps are given the new ones.
 */
record Rebinding(Project project) implements Shortcuts<Deployment> {
    private static final int MOST_HASHES_OF_A_STEP = 256;
    private static final int NO_STEP = -1;

    /** Says what becomes of a value of some type. */
    private interface Edit extends BiFunction<AbiType, Object, Object> {}

    @Override
    public List<Supplier<Trace<Deployment>>> from(Trace<Deployment> failing) {
        Rerun rerun = new Rerun(failing);
        if (!rerun.passesHashes) {
            return List.of();
        }
        List<Supplier<Trace<Deployment>>> candidates = new ArrayList<>();
        IntStream.range(0, failing.operations().size())
                .forEach(step -> candidates.add(() -> rerun.changed(step, call -> call)));
        editsOf(failing).forEach(edit -> candidates.add(() -> rerun.changed(NO_STEP, call -> edited(call, edit))));
        return candidates;
    }

    /** Each applies to the whole trace, since what one call hashes another has to repeat. */
    private static List<Edit> editsOf(Trace<Deployment> trace) {
        Set<Object> values = new LinkedHashSet<>();
        Set<Integer> lengths = new LinkedHashSet<>();
        for (Operation operation : trace.operations()) {
            if (operation instanceof Invocation call) {
                Invocation unused = edited(call, (type, value) -> {
                    boolean ignored =
                            type instanceof AbiType.Array ? lengths.add(((List<?>) value).size()) : values.add(value);
                    return value;
                });
            }
        }
        List<Edit> edits = new ArrayList<>();
        for (int length : lengths) {
            for (int kept = 0; length > 1 && kept < length; kept++) {
                int index = kept;
                edits.add((type, value) -> type instanceof AbiType.Array array
                                && array.length() == AbiType.DYNAMIC
                                && ((List<?>) value).size() == length
                        ? List.of(((List<?>) value).get(index))
                        : value);
            }
        }
        for (Object old : values) {
            for (Object simpler : List.of(BigInteger.ZERO, BigInteger.ONE, "", Bytes.of(), Senders.ALICE)) {
                if (simpler.getClass() == old.getClass() && !simpler.equals(old)) {
                    edits.add((type, value) -> value.equals(old) && !isFixedBytes(type) ? simpler : value);
                }
            }
        }
        return edits;
    }

    private static boolean isFixedBytes(AbiType type) {
        return type instanceof AbiType.Binary bytes && bytes.length() != AbiType.DYNAMIC;
    }

    private static Invocation edited(Invocation call, Edit edit) {
        Invocation callback = call.callback();
        return call.withArguments(editedParts(call.endpoint().member().inputs(), call.arguments(), edit))
                .withCallback(callback == null ? null : edited(callback, edit));
    }

    private static List<Object> editedParts(AbiType type, List<?> parts, Edit edit) {
        ImmutableList.Builder<Object> edited = ImmutableList.builder();
        for (int i = 0; i < parts.size(); i++) {
            Object part = edit.apply(type.part(i), parts.get(i));
            edited.add(part instanceof List<?> inner ? editedParts(type.part(i), inner, edit) : part);
        }
        return edited.build();
    }

    /** Runs the failing trace once, and then each candidate. */
    private final class Rerun extends Watch {
        private final Trace<Deployment> failing;
        private final Testbed testbed = new Testbed(project, new Tally(project), this, false);
        private final List<List<BigInteger>> hashesByStep = new ArrayList<>();
        private List<BigInteger> hashes = new ArrayList<>();
        private boolean passesHashes;

        Rerun(Trace<Deployment> failing) {
            super(project, new Tally(project));
            this.failing = failing;
            testbed.start(failing.config());
            Map<BigInteger, BigInteger> known = new HashMap<>();
            for (Operation operation : failing.operations()) {
                passesHashes |= operation instanceof Invocation call
                        && !rebound(call, known).equals(call);
                hashesByStep.add(run(operation));
                hashes.forEach(hash -> known.put(hash, BigInteger.ZERO));
            }
        }

        Trace<Deployment> changed(int dropped, UnaryOperator<Invocation> change) {
            testbed.start(failing.config());
            Map<BigInteger, BigInteger> successors = new HashMap<>();
            List<Operation> operations = new ArrayList<>();
            for (int step = 0; step < failing.operations().size(); step++) {
                Operation operation = failing.operations().get(step);
                if (step != dropped) {
                    operation =
                            operation instanceof Invocation call ? rebound(change.apply(call), successors) : operation;
                    operations.add(operation);
                    List<BigInteger> before = hashesByStep.get(step);
                    List<BigInteger> after = run(operation);
                    for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
                        successors.putIfAbsent(before.get(i), after.get(i));
                    }
                }
            }
            return new Trace<>(failing.config(), operations);
        }

        private Invocation rebound(Invocation call, Map<BigInteger, BigInteger> successors) {
            return edited(call, (type, value) -> {
                if (value instanceof Bytes bytes && bytes.length() == Word.BYTES) {
                    return Bytes.of(successors.getOrDefault(bytes.toBigInteger(), bytes.toBigInteger()), Word.BYTES);
                }
                return value instanceof BigInteger number && type.equals(AbiType.Int.UINT256)
                        ? successors.getOrDefault(number, number)
                        : value;
            });
        }

        /** Gives the hashes that the step computed. */
        private List<BigInteger> run(Operation operation) {
            hashes = new ArrayList<>();
            try {
                boolean unused = operation instanceof Invocation call
                        ? testbed.send(call).ok()
                        : testbed.pass(operation);
            } catch (Roster.Absent e) {
                // The step is a rejection, and computes none.
            }
            return hashes;
        }

        @Override
        public void hashed(byte[] memory, int offset, int size, Word hash) {
            if (hashes.size() < MOST_HASHES_OF_A_STEP) {
                hashes.add(hash.toBigInteger());
            }
        }
    }
}
