package dev.chainstep.benchmarks.mutants;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;

class CorrectCodeTest {
    enum Fault {
        ONE
    }

    record Node(Set<Fault> faults) {
        Supplier<String> guarded() {
            return faults.contains(Fault.ONE) ? () -> "faulty lambda" : () -> "correct lambda";
        }

        String negated() {
            return !faults.contains(Fault.ONE) ? "correct branch" : "faulty branch";
        }

        String helper(Fault fault) {
            return faults.contains(fault) ? "on" : "off";
        }
    }

    @Test
    void onlyWhatRunsWithFaultsOffIsKept() throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Node.class.getName()).accept(type, 0);
        CorrectCode code = new CorrectCode(type);
        assertThat(type.methods.stream()
                        .flatMap(method -> Stream.of(method.instructions.toArray()))
                        .filter(instruction -> instruction instanceof LdcInsnNode && code.contains(instruction))
                        .map(instruction -> ((LdcInsnNode) instruction).cst))
                .containsExactlyInAnyOrder("correct lambda", "correct branch");
    }
}
