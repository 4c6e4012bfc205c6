package dev.chainstep.cli;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Points two kinds of call in a class from {@code --classpath} elsewhere: those that would end the JVM at {@link Exits},
 * and those that exchange the types of its own Guava with Chainstep, which the JVM would refuse, at {@link GuavaBridge}.
 */
record Relinking(boolean ownGuava) {
    private static final String GUAVA = "Lcom/google/common/";
    private static final Set<String> EXITS =
            Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");
    private static final String BOOTSTRAP = MethodType.methodType(
                    CallSite.class,
                    MethodHandles.Lookup.class,
                    String.class,
                    MethodType.class,
                    int.class,
                    Class.class,
                    String.class,
                    String.class)
            .toMethodDescriptorString();

    /** Gives back the same array if nothing changes. */
    byte[] apply(byte[] stored) {
        String text = new String(stored, StandardCharsets.ISO_8859_1);
        // A name is stored behind its length.
        if (!text.contains("\4exit") && !text.contains("\4halt") && !(ownGuava && text.contains("dev/chainstep/"))) {
            return stored;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        Rewriter rewriter = new Rewriter(writer, ownGuava);
        try {
            new ClassReader(stored).accept(rewriter, 0);
        } catch (IllegalArgumentException newerThanAsm) {
            return stored;
        }
        return rewriter.changed ? writer.toByteArray() : stored;
    }

    private static final class Rewriter extends ClassVisitor {
        private final boolean ownGuava;
        private boolean changed;

        Rewriter(ClassWriter writer, boolean ownGuava) {
            super(Opcodes.ASM9, writer);
            this.ownGuava = ownGuava;
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
            return new Calls(super.visitMethod(access, name, type, generic, thrown));
        }

        private final class Calls extends MethodVisitor {
            Calls(MethodVisitor out) {
                super(Opcodes.ASM9, out);
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String type, boolean inInterface) {
                if (exits(owner, name)) {
                    Handle exit = exit(owner);
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, exit.getOwner(), exit.getName(), exit.getDesc(), false);
                } else if (!crosses(owner, type)) {
                    super.visitMethodInsn(opcode, owner, name, type, inInterface);
                } else if (name.equals("<init>")) {
                    Handle constructor = new Handle(Opcodes.H_NEWINVOKESPECIAL, owner, name, type, false);
                    link("call", "call", type.replace(")V", ")L" + owner + ";"), constructor);
                    // Drops the two references to the blank object that the constructor would have filled.
                    for (int instruction : new int[] {Opcodes.DUP_X2, Opcodes.POP, Opcodes.POP2}) {
                        super.visitInsn(instruction);
                    }
                } else if (opcode == Opcodes.INVOKESTATIC) {
                    link("call", name, type, new Handle(Opcodes.H_INVOKESTATIC, owner, name, type, inInterface));
                } else {
                    Handle method = new Handle(Opcodes.H_INVOKEVIRTUAL, owner, name, type, false);
                    link("call", name, "(L" + owner + ";" + type.substring(1), method);
                }
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String type) {
                if (opcode == Opcodes.GETSTATIC && crosses(owner, type)) {
                    link("call", name, "()" + type, new Handle(Opcodes.H_GETSTATIC, owner, name, type, false));
                } else {
                    super.visitFieldInsn(opcode, owner, name, type);
                }
            }

            /** The second argument of a method reference is its method. */
            @Override
            public void visitInvokeDynamicInsn(String name, String type, Handle bootstrap, Object... arguments) {
                if (bootstrap.getOwner().endsWith("/LambdaMetafactory") && arguments[1] instanceof Handle method) {
                    if (crosses(method.getOwner(), method.getDesc())) {
                        link("reference", name, type, method);
                        return;
                    }
                    arguments[1] = exits(method.getOwner(), method.getName()) ? exit(method.getOwner()) : method;
                }
                super.visitInvokeDynamicInsn(name, type, bootstrap, arguments);
            }

            private void link(String bootstrap, String name, String type, Handle member) {
                super.visitInvokeDynamicInsn(
                        name,
                        type,
                        pointAt(GuavaBridge.Links.class, bootstrap, BOOTSTRAP),
                        member.getTag(),
                        Type.getObjectType(member.getOwner()),
                        member.getName(),
                        member.getDesc());
            }
        }

        private boolean crosses(String owner, String type) {
            return ownGuava
                    && owner.startsWith("dev/chainstep/")
                    && type.contains(GUAVA)
                    && Relinking.class.getResource("/" + owner + ".class") != null;
        }

        private static boolean exits(String owner, String name) {
            return EXITS.contains(owner + "." + name);
        }

        private Handle exit(String owner) {
            return pointAt(
                    Exits.Links.class, "exit", owner.equals("java/lang/System") ? "(I)V" : "(Ljava/lang/Runtime;I)V");
        }

        private Handle pointAt(Class<?> links, String name, String type) {
            changed = true;
            return new Handle(Opcodes.H_INVOKESTATIC, Type.getInternalName(links), name, type, false);
        }
    }
}
