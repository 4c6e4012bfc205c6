package dev.chainstep.engine.internal.explore.probe;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Writes the copy of one class. An instance method becomes a static one that takes its receiver first, which leaves its
 * variables where they were. Calls that may lead to another copy, and members that are private, go through {@link
 * Linker}.
 */
final class CopyWriter {
    static final String SUFFIX = "$Probed";

    private static final Handle LINK = new Handle(
            H_INVOKESTATIC,
            Type.getInternalName(Linker.class),
            "link",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
                    + "ILjava/lang/Class;Ljava/lang/Class;)Ljava/lang/invoke/CallSite;",
            false);

    private final Class<?> original;
    private final ClassNode source = new ClassNode();
    private final ClassNode copy = new ClassNode();
    private final List<LambdaSite> lambdas = new ArrayList<>();

    CopyWriter(Class<?> original, byte[] bytes) {
        this.original = original;
        new ClassReader(bytes).accept(source, ClassReader.EXPAND_FRAMES);
    }

    /** The name of a method's copy. A static method and an instance method of one name must not collide. */
    static String nameOf(String method, boolean isStatic) {
        return isStatic ? method + "$static" : method;
    }

    List<LambdaSite> lambdas() {
        return lambdas;
    }

    byte[] write() {
        int version = Math.max(Opcodes.V1_8, source.version & 0xffff) | (source.version & 0xffff0000);
        copy.visit(version, ACC_PUBLIC | ACC_SYNTHETIC, source.name + SUFFIX, null, "java/lang/Object", null);
        copy.sourceFile = source.sourceFile;
        for (MethodNode method : source.methods) {
            // Constructors are not copied, but rules are often lambdas that they make.
            bridgeLambdas(method);
            if (canCopy(method)) {
                add(method, !Scope.isCarrier(original));
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        copy.accept(writer);
        return writer.toByteArray();
    }

    private static boolean canCopy(MethodNode method) {
        return (method.access & (ACC_ABSTRACT | ACC_NATIVE | ACC_SYNCHRONIZED)) == 0
                && !method.name.startsWith("<")
                && Stream.of(method.instructions.toArray())
                        .noneMatch(each -> each instanceof InvokeDynamicInsnNode call
                                && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
    }

    private void add(MethodNode method, boolean probed) {
        Set<AbstractInsnNode> linkedNews = prepareNews(method);
        if (probed) {
            String folder = source.name.substring(0, source.name.lastIndexOf('/') + 1);
            String file = source.sourceFile == null ? source.name : folder + source.sourceFile;
            new Planter(source.name, file, method).plant(!Scope.isEngine(original));
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (linkedNews.contains(instruction)) {
                method.instructions.set(instruction, new InsnNode(ACONST_NULL));
            } else if (instruction instanceof FieldInsnNode field) {
                relink(method, field);
            } else if (instruction instanceof MethodInsnNode call && !call.owner.equals(Planter.HOOKS)) {
                relink(method, call);
            }
        }
        boolean isStatic = (method.access & ACC_STATIC) != 0;
        MethodNode bare = new MethodNode(
                ACC_PUBLIC | ACC_STATIC,
                nameOf(method.name, isStatic),
                isStatic ? method.desc : withReceiver(source.name, method.desc),
                null,
                null);
        bare.instructions = method.instructions;
        bare.tryCatchBlocks = method.tryCatchBlocks;
        copy.methods.add(bare);
    }

    /**
     * A frame names an object under construction by the label of its {@code new}. Where the constructor may be private, null holds the object's place on the stack until the linker makes it.
     */
    private Set<AbstractInsnNode> prepareNews(MethodNode method) {
        Set<AbstractInsnNode> linked = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof TypeInsnNode made && made.getOpcode() == NEW && hidesConstructor(made.desc)) {
                linked.add(made);
            }
        }
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof FrameNode frame) {
                for (List<Object> types : List.of(frame.local, frame.stack)) {
                    types.replaceAll(type -> type instanceof LabelNode label ? placeholder(label, linked) : type);
                }
            }
        }
        return linked;
    }

    private static Object placeholder(LabelNode label, Set<AbstractInsnNode> linked) {
        AbstractInsnNode made = label;
        while (made.getOpcode() < 0) {
            made = made.getNext();
        }
        return linked.contains(made) ? Opcodes.NULL : label;
    }

    private void relink(MethodNode method, FieldInsnNode field) {
        Class<?> owner = load(field.owner);
        boolean open = Stream.of(owner.getDeclaredFields())
                .anyMatch(each -> each.getName().equals(field.name)
                        && (each.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) == 0);
        if (!open) {
            String receiver = "L" + field.owner + ";";
            String descriptor = switch (field.getOpcode()) {
                case GETSTATIC -> "()" + field.desc;
                case PUTSTATIC -> "(" + field.desc + ")V";
                case GETFIELD -> "(" + receiver + ")" + field.desc;
                default -> "(" + receiver + field.desc + ")V";
            };
            method.instructions.set(field, linked(field.getOpcode(), field.owner, field.name, descriptor));
        }
    }

    private void relink(MethodNode method, MethodInsnNode call) {
        if (call.name.equals("<init>")) {
            if (hidesConstructor(call.owner)) {
                String descriptor = call.desc.replace(")V", ")L" + call.owner + ";");
                for (int opcode : new int[] {POP, POP, POP, DUP_X2}) {
                    method.instructions.insert(call, new InsnNode(opcode));
                }
                method.instructions.set(call, linked(NEW, call.owner, "new", descriptor));
            }
        } else if (call.getOpcode() == INVOKESTATIC) {
            if (Scope.mayLeadToCopy(original, load(call.owner))) {
                method.instructions.set(call, linked(INVOKESTATIC, call.owner, call.name, call.desc));
            }
        } else if (call.getOpcode() == INVOKESPECIAL) {
            method.instructions.set(
                    call, linked(INVOKESPECIAL, call.owner, call.name, withReceiver(source.name, call.desc)));
        } else if (!call.owner.startsWith("[") && Scope.mayLeadToCopy(original, load(call.owner))) {
            method.instructions.set(
                    call, linked(INVOKEVIRTUAL, call.owner, call.name, withReceiver(call.owner, call.desc)));
        }
    }

    private InvokeDynamicInsnNode linked(int opcode, String owner, String name, String descriptor) {
        return new InvokeDynamicInsnNode(
                name, descriptor, LINK, opcode, Type.getObjectType(owner), Type.getObjectType(source.name));
    }

    /** Gives each lambda and method reference a static method that calls its body, and so the body's copy. */
    private void bridgeLambdas(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode made
                    && made.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
                MethodNode bridge = bridge("bridge$" + lambdas.size(), made);
                lambdas.add(new LambdaSite(nameOf(bridge.name, true), bridge.desc, made.desc, (Type) made.bsmArgs[2]));
                made.bsmArgs = made.bsmArgs.clone();
                made.bsmArgs[1] = new Handle(H_INVOKESTATIC, copy.name, nameOf(bridge.name, true), bridge.desc, false);
                add(bridge, false);
            }
        }
    }

    private static MethodNode bridge(String name, InvokeDynamicInsnNode made) {
        Handle body = (Handle) made.bsmArgs[1];
        boolean constructs = body.getTag() == H_NEWINVOKESPECIAL;
        Type[] parameters = Type.getArgumentTypes(
                constructs || body.getTag() == H_INVOKESTATIC
                        ? body.getDesc()
                        : withReceiver(body.getOwner(), body.getDesc()));
        // What is captured must have exactly the type that the static method takes.
        Type[] captured = Type.getArgumentTypes(made.desc);
        System.arraycopy(captured, 0, parameters, 0, captured.length);
        Type result = constructs ? Type.getObjectType(body.getOwner()) : Type.getReturnType(body.getDesc());
        MethodNode bridge = new MethodNode(ACC_STATIC, name, Type.getMethodDescriptor(result, parameters), null, null);
        if (constructs) {
            bridge.visitTypeInsn(NEW, body.getOwner());
            bridge.visitInsn(DUP);
        }
        int variable = 0;
        for (Type parameter : parameters) {
            bridge.visitVarInsn(parameter.getOpcode(ILOAD), variable);
            variable += parameter.getSize();
        }
        int opcode = switch (body.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> INVOKESPECIAL;
        };
        bridge.visitMethodInsn(opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        bridge.visitInsn(result.getOpcode(IRETURN));
        return bridge;
    }

    private boolean hidesConstructor(String owner) {
        Class<?> type = load(owner);
        return type.getNestHost() == original.getNestHost()
                && Stream.of(type.getDeclaredConstructors()).anyMatch(each -> Modifier.isPrivate(each.getModifiers()));
    }

    private Class<?> load(String name) {
        try {
            return Class.forName(name.replace('/', '.'), false, original.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new LinkageError(name, e);
        }
    }

    private static String withReceiver(String owner, String descriptor) {
        return "(" + Type.getObjectType(owner).getDescriptor() + descriptor.substring(1);
    }
}
