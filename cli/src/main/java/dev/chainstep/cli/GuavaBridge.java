package dev.chainstep.cli;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;

/** Lets a class with a Guava of its own call those of our members that take or give immutable collections. */
final class GuavaBridge {
    private static final Lookup OURS = MethodHandles.lookup();

    private GuavaBridge() {}

    /** What {@link Relinking} points calls at. */
    public static final class Links {
        private Links() {}

        /** Links a call of one of our members, whose kind and type are written as in a class file. */
        public static CallSite call(
                Lookup caller, String unused, MethodType theirs, int kind, Class<?> owner, String name, String type)
                throws ReflectiveOperationException {
            return new ConstantCallSite(
                    converting(caller, kind, owner, name, type).asType(theirs));
        }

        /** Links a method reference to one. */
        public static CallSite reference(
                Lookup caller, String unused, MethodType theirs, int kind, Class<?> owner, String name, String type)
                throws ReflectiveOperationException {
            MethodHandle method = converting(caller, kind, owner, name, type);
            Function<Object[], Object> factory = captured -> MethodHandleProxies.asInterfaceInstance(
                    theirs.returnType(), MethodHandles.insertArguments(method, 0, captured));
            return new ConstantCallSite(OURS.bind(factory, "apply", MethodType.genericMethodType(1))
                    .asCollector(Object[].class, theirs.parameterCount())
                    .asType(theirs));
        }
    }

    /** The member, taking and giving the caller's immutable collections for ours. */
    private static MethodHandle converting(Lookup caller, int kind, Class<?> owner, String name, String descriptor)
            throws ReflectiveOperationException {
        MethodType type = MethodType.fromMethodDescriptorString(
                kind == Opcodes.H_GETSTATIC ? "()" + descriptor : descriptor, owner.getClassLoader());
        MethodHandle member = switch (kind) {
            case Opcodes.H_GETSTATIC -> OURS.findStaticGetter(owner, name, type.returnType());
            case Opcodes.H_INVOKESTATIC -> OURS.findStatic(owner, name, type);
            case Opcodes.H_NEWINVOKESPECIAL -> OURS.findConstructor(owner, type);
            default -> OURS.findVirtual(owner, name, type);
        };
        for (int i = 0; i < member.type().parameterCount(); i++) {
            Class<?> parameter = member.type().parameterType(i);
            member = isGuavas(parameter) ? MethodHandles.filterArguments(member, i, copyOf(OURS, parameter)) : member;
        }
        Class<?> result = member.type().returnType();
        if (!isGuavas(result)) {
            return member;
        }
        MethodHandle copy = copyOf(caller, caller.findClass(result.getName()));
        return MethodHandles.filterReturnValue(member, copy.asType(copy.type().changeParameterType(0, result)));
    }

    private static boolean isGuavas(Class<?> type) {
        return type.getName().startsWith("com.google.common.");
    }

    /** Null stays null. */
    private static MethodHandle copyOf(Lookup side, Class<?> immutable) throws ReflectiveOperationException {
        Class<?> source = Map.class.isAssignableFrom(immutable) ? Map.class : Collection.class;
        MethodType type = MethodType.methodType(immutable, source);
        MethodHandle isNull =
                OURS.findStatic(Objects.class, "isNull", MethodType.methodType(boolean.class, Object.class));
        return MethodHandles.guardWithTest(
                isNull.asType(type.changeReturnType(boolean.class)),
                MethodHandles.empty(type),
                side.findStatic(immutable, "copyOf", type));
    }
}
