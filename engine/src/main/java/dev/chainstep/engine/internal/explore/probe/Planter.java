package dev.chainstep.engine.internal.explore.probe;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.TABLESWITCH;

import com.google.common.collect.ImmutableSet;
import dev.chainstep.properties.Draw;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Plants the probes of one method. None of them jumps, so the method's stack map frames stay right. */
final class Planter {
    static final String HOOKS = Type.getInternalName(Hooks.class);

    private static final ImmutableSet<String> COMPARING = ImmutableSet.of(
            "equals", "areEqual", "compareTo", "compare", "compareUnsigned", "min", "max", "isBefore", "isAfter");

    /** A text passes these if it equals the other. */
    private static final ImmutableSet<String> PARTS =
            ImmutableSet.of("equalsIgnoreCase", "startsWith", "endsWith", "contains");

    private static final ImmutableSet<String> LOOKING_UP = ImmutableSet.of("contains", "containsKey", "get");
    private static final ImmutableSet<String> DIVIDING =
            ImmutableSet.of("floorDiv", "floorMod", "divide", "mod", "remainder");
    private static final Pattern COLLECTION = Pattern.compile("(Set|List|Map|Seq|Vector|Collection);");
    private static final String OF_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";

    private final MethodNode method;
    private final String file;
    private final int entry;
    private final List<Site> sites = new ArrayList<>();
    private int planted;
    private int line;
    private boolean lineReadsConstant;

    Planter(String owner, String file, MethodNode method) {
        this.method = method;
        this.file = file;
        entry = (int) Draw.hash((owner + '.' + method.name + method.desc).hashCode());
    }

    void plant(boolean isReported) {
        boolean blockBegins = true;
        AbstractInsnNode previous = null;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
                lineReadsConstant = false;
            }
            lineReadsConstant |= instruction instanceof FieldInsnNode field
                    && field.getOpcode() == GETSTATIC
                    && COLLECTION.matcher(field.desc).find();
            // The compiler writes a frame at each place that is jumped to.
            blockBegins |= instruction instanceof FrameNode;
            if (instruction.getOpcode() < 0) {
                continue;
            }
            if (blockBegins) {
                // Frames name a new object by the label before its instruction, so nothing may come between those.
                AbstractInsnNode before = instruction.getOpcode() == NEW ? instruction.getNext() : instruction;
                call(before, "block", "(I)V", onlyThrows(instruction) ? null : Site.Kind.BLOCK);
            }
            probeComparison(instruction, previous);
            blockBegins = instruction instanceof JumpInsnNode;
            previous = instruction;
        }
        if (isReported) {
            Site.register(entry, sites);
        }
    }

    private void probeComparison(AbstractInsnNode at, @Nullable AbstractInsnNode previous) {
        int opcode = at.getOpcode();
        if (opcode == LCMP) {
            callWithLongs(at, "compare", orderAt(at.getNext()));
        } else if (opcode == LDIV || opcode == LREM) {
            callWithLongs(at, "divide", null);
        } else if (opcode == IDIV || opcode == IREM) {
            call(at, "divide", "(III)V", null, DUP2);
        } else if (opcode == LOOKUPSWITCH || opcode == TABLESWITCH) {
            probeSwitch(at, previous);
        } else if (IF_ICMPEQ <= opcode && opcode <= IF_ICMPLE) {
            call(at, "compare", "(III)V", opcode >= IF_ICMPLT ? Site.Kind.ORDER : null, DUP2);
        } else if (IFEQ <= opcode && opcode <= IFLE && leavesNumber(previous)) {
            call(at, "compare", "(III)V", orderAt(at), DUP, ICONST_0);
        } else if (at instanceof MethodInsnNode invoked) {
            probeCall(invoked);
        }
    }

    private void probeCall(MethodInsnNode invoked) {
        String operands = operandsOf(invoked);
        boolean isOfText = invoked.owner.equals("java/lang/String");
        if (invoked.name.equals("signum") && operands.equals("L")) {
            call(invoked, "sign", "(Ljava/lang/Object;I)V", null, DUP);
        } else if (DIVIDING.contains(invoked.name) && operands.equals("JJ")) {
            callWithLongs(invoked, "divide", null);
        } else if (DIVIDING.contains(invoked.name) && operands.equals("LL")) {
            call(invoked, "divide", OF_OBJECTS, null, DUP2);
        } else if (LOOKING_UP.contains(invoked.name) && !isOfText && operands.equals("LL")) {
            call(invoked, lineReadsConstant ? "lookUpConstant" : "lookUp", OF_OBJECTS, null, DUP2);
        } else if (COMPARING.contains(invoked.name) || (isOfText && PARTS.contains(invoked.name))) {
            Site.Kind kind = orderAt(invoked.getNext());
            switch (operands) {
                case "JJ" -> callWithLongs(invoked, "compare", kind);
                case "II" -> call(invoked, "compare", "(III)V", kind, DUP2);
                case "LL" -> call(invoked, "compare", OF_OBJECTS, kind, DUP2);
                default -> {}
            }
        }
    }

    private void probeSwitch(AbstractInsnNode at, @Nullable AbstractInsnNode previous) {
        if (previous instanceof MethodInsnNode hash
                && hash.name.equals("hashCode")
                && hash.getOpcode() != INVOKESTATIC) {
            Switches.textsOf(at).forEach(text -> compareWith(hash, text, OF_OBJECTS));
        } else {
            Switches.numbersOf(at).forEach(key -> compareWith(at, key, "(III)V"));
        }
    }

    private void compareWith(AbstractInsnNode at, Object constant, String descriptor) {
        method.instructions.insertBefore(at, new InsnNode(DUP));
        method.instructions.insertBefore(at, new LdcInsnNode(constant));
        call(at, "compare", descriptor, null);
    }

    /** No instruction copies two longs, so one waits in a spare variable. */
    private void callWithLongs(AbstractInsnNode at, String hook, Site.@Nullable Kind kind) {
        method.instructions.insertBefore(at, new VarInsnNode(LSTORE, method.maxLocals));
        method.instructions.insertBefore(at, new InsnNode(DUP2));
        method.instructions.insertBefore(at, new VarInsnNode(LLOAD, method.maxLocals));
        call(at, hook, "(JJI)V", kind);
        method.instructions.insertBefore(at, new VarInsnNode(LLOAD, method.maxLocals));
    }

    /** A site without a kind guides the search, and is never reported as unreached. */
    private void call(AbstractInsnNode before, String hook, String descriptor, Site.@Nullable Kind kind, int... first) {
        int id = entry + planted++;
        InsnList code = new InsnList();
        for (int opcode : first) {
            code.add(new InsnNode(opcode));
        }
        code.add(new LdcInsnNode(id));
        code.add(new MethodInsnNode(INVOKESTATIC, HOOKS, hook, descriptor));
        method.instructions.insertBefore(before, code);
        if (kind != null && line > 0) {
            sites.add(new Site(id, kind, file, line));
        }
    }

    /** One letter for each value that a call takes from the stack. */
    private static String operandsOf(MethodInsnNode invoked) {
        StringBuilder letters = new StringBuilder(invoked.getOpcode() == INVOKESTATIC ? "" : "L");
        for (Type argument : Type.getArgumentTypes(invoked.desc)) {
            letters.append(argument.getDescriptor().charAt(0));
        }
        return letters.toString();
    }

    /** Whether it leaves an int that is neither a boolean nor the result of a comparison that has its own probe. */
    private static boolean leavesNumber(@Nullable AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode invoked
                ? invoked.desc.endsWith(")I") && !COMPARING.contains(invoked.name) && !invoked.name.equals("signum")
                : instruction instanceof FieldInsnNode field && field.getOpcode() == GETFIELD && field.desc.equals("I");
    }

    private static Site.@Nullable Kind orderAt(AbstractInsnNode jump) {
        return IFLT <= jump.getOpcode() && jump.getOpcode() <= IFLE ? Site.Kind.ORDER : null;
    }

    /** A model is total, so such a block is for what cannot happen. */
    private static boolean onlyThrows(AbstractInsnNode first) {
        for (AbstractInsnNode at = first; at != null && !(at instanceof FrameNode); at = at.getNext()) {
            if (at.getOpcode() == ATHROW || at instanceof JumpInsnNode) {
                return at.getOpcode() == ATHROW;
            }
        }
        return false;
    }
}
