package dev.chainstep.engine.internal.explore.probe;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One virtual call in a copy. It finds, for each class of receiver, the copy of the method that would have run. */
final class Dispatch {
    private static final String LAMBDA = "$$Lambda";

    private final Class<?> caller;
    private final String name;
    private final MethodHandle original;
    private final ClassValue<MethodHandle[]> targets = new ClassValue<>() {
        @Override
        protected MethodHandle[] computeValue(Class<?> receiver) {
            return new MethodHandle[1];
        }
    };

    Dispatch(Class<?> caller, String name, MethodHandle original) {
        this.caller = caller;
        this.name = name;
        this.original = original;
    }

    MethodHandle asHandle() throws ReflectiveOperationException {
        MethodType type = original.type();
        MethodHandle select = MethodHandles.lookup()
                .bind(this, "select", MethodType.methodType(MethodHandle.class, Object[].class))
                .asCollector(Object[].class, type.parameterCount())
                .asType(type.changeReturnType(MethodHandle.class));
        return MethodHandles.foldArguments(MethodHandles.exactInvoker(type), select);
    }

    MethodHandle select(Object[] call) throws ReflectiveOperationException {
        Class<?> receiver = call[0].getClass();
        MethodHandle[] known = targets.get(receiver);
        if (known[0] == null) {
            MethodHandle target = receiver.isSynthetic() && receiver.getName().contains(LAMBDA)
                    ? ofLambda(receiver, Arrays.asList(call).subList(1, call.length))
                    : Linker.copyOr(
                            original,
                            caller,
                            Linker.find(receiver, name, original.type().dropParameterTypes(0, 1)));
            known[0] = target.asType(original.type());
        }
        return known[0];
    }

    private MethodHandle ofLambda(Class<?> lambda, List<@Nullable Object> arguments)
            throws ReflectiveOperationException {
        String hostName = lambda.getName().substring(0, lambda.getName().indexOf(LAMBDA));
        Class<?> host = Class.forName(hostName, false, lambda.getClassLoader());
        boolean isItsMethod = Stream.of(lambda.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals(name));
        Copy copy = isItsMethod && !hostName.endsWith(CopyWriter.SUFFIX) && Scope.follows(caller, host)
                ? Copy.of(host).orElse(null)
                : null;
        if (copy == null) {
            return original;
        }
        List<Field> captured = Stream.of(lambda.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
        List<LambdaSite> sites = copy.lambdas().stream()
                .filter(site -> site.mayHaveMade(lambda, captured, arguments))
                .toList();
        MethodHandle body = sites.size() == 1 ? bridgeOf(copy, sites.get(0)) : null;
        return body == null ? original : reading(captured, body, lambda);
    }

    private static @Nullable MethodHandle bridgeOf(Copy copy, LambdaSite site) {
        return copy.find(
                site.bridge(),
                MethodType.fromMethodDescriptorString(
                        site.bridgeDescriptor(), copy.type().getClassLoader()));
    }

    /** Makes a bridge take the lambda in the place of what it captured. */
    private static MethodHandle reading(List<Field> captured, MethodHandle bridge, Class<?> lambda)
            throws IllegalAccessException {
        MethodHandle call = MethodHandles.dropArguments(bridge, captured.size(), lambda);
        for (int i = captured.size() - 1; i >= 0; i--) {
            captured.get(i).setAccessible(true);
            call = MethodHandles.foldArguments(call, i, MethodHandles.lookup().unreflectGetter(captured.get(i)));
        }
        return call;
    }
}
