package dev.chainstep.engine.internal.explore.probe;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Links the copies to each other, and to what is private in their originals. It is public because they call it. */
public final class Linker {
    private Linker() {}

    /** The bootstrap method for an instruction of the class {@code caller} that names a member of {@code owner}. */
    public static CallSite link(
            MethodHandles.Lookup copy, String name, MethodType type, int opcode, Class<?> owner, Class<?> caller)
            throws ReflectiveOperationException {
        MethodHandles.Lookup inside = MethodHandles.privateLookupIn(caller, copy);
        MethodHandle target = switch (opcode) {
            case GETSTATIC -> inside.findStaticGetter(owner, name, type.returnType());
            case PUTSTATIC -> inside.findStaticSetter(owner, name, type.lastParameterType());
            case GETFIELD -> inside.findGetter(owner, name, type.returnType());
            case PUTFIELD -> inside.findSetter(owner, name, type.lastParameterType());
            case NEW -> inside.findConstructor(owner, type.changeReturnType(void.class));
            case INVOKESTATIC -> copyOr(inside.findStatic(owner, name, type), caller, find(owner, name, type));
            case INVOKESPECIAL -> {
                MethodType bare = type.dropParameterTypes(0, 1);
                yield copyOr(inside.findSpecial(owner, name, bare, caller), caller, find(owner, name, bare));
            }
            default -> virtual(inside, owner, name, type);
        };
        return new ConstantCallSite(target.asFixedArity().asType(type));
    }

    private static MethodHandle virtual(MethodHandles.Lookup caller, Class<?> owner, String name, MethodType type)
            throws ReflectiveOperationException {
        MethodType bare = type.dropParameterTypes(0, 1);
        MethodHandle original =
                caller.findVirtual(owner, name, bare).asFixedArity().asType(type);
        Method method = find(owner, name, bare);
        boolean fixed = Modifier.isFinal(owner.getModifiers())
                || (method != null && (method.getModifiers() & (Modifier.PRIVATE | Modifier.FINAL)) != 0);
        return fixed
                ? copyOr(original, caller.lookupClass(), method)
                : new Dispatch(caller.lookupClass(), name, original).asHandle();
    }

    static MethodHandle copyOr(MethodHandle original, Class<?> caller, @Nullable Method method) {
        MethodHandle copy =
                method != null && Scope.follows(caller, method.getDeclaringClass()) ? Copy.of(method) : null;
        return copy == null ? original : copy;
    }

    /** The method that a class has or inherits. */
    static @Nullable Method find(Class<?> owner, String name, MethodType type) {
        return Stream.concat(
                        Stream.<Class<?>>iterate(owner, each -> each != null, Class::getSuperclass)
                                .flatMap(each -> Stream.of(each.getDeclaredMethods())),
                        Stream.of(owner).flatMap(each -> Stream.of(each.getMethods())))
                .filter(method -> method.getName().equals(name)
                        && method.getReturnType() == type.returnType()
                        && List.of(method.getParameterTypes()).equals(type.parameterList()))
                .findFirst()
                .orElse(null);
    }
}
