package dev.chainstep.engine.internal.explore.probe;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Reads the cases of a switch. */
final class Switches {
    /** Lesser keys are guessed, or are what the compiler makes of enums and texts. */
    private static final int LEAST_KEY = 32;

    private Switches() {}

    static List<Integer> numbersOf(AbstractInsnNode at) {
        IntStream keys = at instanceof TableSwitchInsnNode dense
                ? IntStream.rangeClosed(dense.min, dense.max)
                : ((LookupSwitchInsnNode) at).keys.stream().mapToInt(key -> key);
        return keys.filter(key -> Math.abs(key) >= LEAST_KEY)
                .limit(Lookups.MOST_MEMBERS)
                .boxed()
                .toList();
    }

    /** A switch on a text is compiled to one on its hash, whose cases each load the text and then their own. */
    static List<Object> textsOf(AbstractInsnNode at) {
        return (at instanceof TableSwitchInsnNode dense ? dense.labels : ((LookupSwitchInsnNode) at).labels)
                .stream()
                        .<Object>mapMulti((label, texts) -> {
                            if (after(after(label)) instanceof LdcInsnNode load && load.cst instanceof String) {
                                texts.accept(load.cst);
                            }
                        })
                        .limit(Lookups.MOST_MEMBERS)
                        .toList();
    }

    private static @Nullable AbstractInsnNode after(@Nullable AbstractInsnNode node) {
        AbstractInsnNode next = node == null ? null : node.getNext();
        return next == null || next.getOpcode() >= 0 ? next : after(next);
    }
}
