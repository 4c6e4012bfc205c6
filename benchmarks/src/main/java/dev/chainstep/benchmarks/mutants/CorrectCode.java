package dev.chainstep.benchmarks.mutants;

import com.google.common.collect.Sets;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.MutableGraph;
import com.google.common.graph.Traverser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;

/** The instructions of a class that can run with every seeded fault off, less those that only select a fault. */
final class CorrectCode {
    private final MutableGraph<AbstractInsnNode> flow =
            GraphBuilder.directed().allowsSelfLoops(true).build();
    private final Set<AbstractInsnNode> reached;

    CorrectCode(ClassNode type) {
        boolean selectsFaults =
                type.name.endsWith("Fault") || type.interfaces.contains("dev/chainstep/simulator/BuiltinNode");
        List<AbstractInsnNode> entries = new ArrayList<>();
        for (MethodNode method : type.methods) {
            if (!selectsFaults && method.instructions.size() > 0 && !method.desc.contains("Fault;")) {
                addFlow(type, method);
                if (!method.name.startsWith("lambda$")) {
                    entries.add(method.instructions.getFirst());
                }
            }
        }
        reached = Sets.newHashSet(Traverser.forGraph(flow).breadthFirst(entries));
    }

    boolean contains(AbstractInsnNode instruction) {
        return reached.contains(instruction) && !asksForFault(instruction);
    }

    private void addFlow(ClassNode type, MethodNode method) {
        flow.addNode(method.instructions.getFirst());
        try {
            new Analyzer<>(new BasicInterpreter()) {
                @Override
                protected void newControlFlowEdge(int from, int to) {
                    AbstractInsnNode source = method.instructions.get(from);
                    boolean jumps = to != from + 1;
                    if (!asksForFault(source) || jumps == (source.getOpcode() == Opcodes.IFEQ)) {
                        flow.putEdge(source, method.instructions.get(to));
                    }
                }

                @Override
                protected boolean newControlFlowExceptionEdge(int from, int to) {
                    flow.putEdge(method.instructions.get(from), method.instructions.get(to));
                    return true;
                }
            }.analyze(type.name, method);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(e);
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode call
                    && call.bsmArgs.length > 1
                    && call.bsmArgs[1] instanceof Handle target) {
                type.methods.stream()
                        .filter(lambda -> lambda.name.startsWith("lambda$") && lambda.name.equals(target.getName()))
                        .forEach(lambda -> flow.putEdge(call, lambda.instructions.getFirst()));
            }
        }
    }

    /** Whether this branches on a call such as {@code has(Fault.X)}. */
    private static boolean asksForFault(AbstractInsnNode instruction) {
        return instruction instanceof JumpInsnNode jump
                && (jump.getOpcode() == Opcodes.IFEQ || jump.getOpcode() == Opcodes.IFNE)
                && before(jump) instanceof MethodInsnNode call
                && before(call) instanceof FieldInsnNode constant
                && constant.desc.endsWith("Fault;");
    }

    /** Skips labels, line numbers and frames. */
    private static AbstractInsnNode before(AbstractInsnNode instruction) {
        AbstractInsnNode previous = instruction.getPrevious();
        return previous.getOpcode() < 0 && previous.getPrevious() != null ? before(previous) : previous;
    }
}
