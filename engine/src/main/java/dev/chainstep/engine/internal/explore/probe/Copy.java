package dev.chainstep.engine.internal.explore.probe;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The probed copy of a class, in the same package and class loader. */
record Copy(Class<?> type, List<LambdaSite> lambdas) {
    // A class can be defined only once, and ClassValue may compute twice.
    private static final ClassValue<Supplier<Optional<Copy>>> COPIES = new ClassValue<>() {
        @Override
        protected Supplier<Optional<Copy>> computeValue(Class<?> original) {
            return Suppliers.memoize(() -> define(original));
        }
    };

    /** Empty for a class whose bytes cannot be read, or that is too new for ASM or closed to us. */
    static Optional<Copy> of(Class<?> original) {
        return COPIES.get(original).get();
    }

    /** The copy of a method, with its receiver first; null if it has none. */
    static @Nullable MethodHandle of(Method method) {
        Class<?> owner = method.getDeclaringClass();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        return of(owner)
                .map(copy -> copy.find(
                        CopyWriter.nameOf(method.getName(), isStatic),
                        isStatic ? type : type.insertParameterTypes(0, owner)))
                .orElse(null);
    }

    @Nullable
    MethodHandle find(String name, MethodType signature) {
        try {
            return MethodHandles.privateLookupIn(type, MethodHandles.lookup()).findStatic(type, name, signature);
        } catch (ReflectiveOperationException notCopied) {
            return null;
        }
    }

    private static Optional<Copy> define(Class<?> original) {
        try (InputStream bytes =
                original.getResourceAsStream("/" + original.getName().replace('.', '/') + ".class")) {
            if (bytes == null) {
                return Optional.empty();
            }
            CopyWriter writer = new CopyWriter(original, bytes.readAllBytes());
            MethodHandles.Lookup beside = MethodHandles.privateLookupIn(original, MethodHandles.lookup());
            return Optional.of(
                    new Copy(beside.ensureInitialized(beside.defineClass(writer.write())), writer.lambdas()));
        } catch (IOException | IllegalAccessException | RuntimeException | LinkageError e) {
            return Optional.empty();
        }
    }
}
