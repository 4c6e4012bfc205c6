package dev.chainstep.engine.internal.explore.probe;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A place where a class makes a lambda. The JVM does not say from which of them a lambda comes, but its interface, what
 * it captured and the arguments that it gets nearly always do.
 *
 * @param bridge the static method of the copy that takes what was captured, and then the arguments
 * @param factory the descriptor from what is captured to the interface
 * @param signature the lambda's own types, before they were erased
 */
record LambdaSite(String bridge, String bridgeDescriptor, String factory, Type signature) {
    boolean mayHaveMade(Class<?> lambda, List<Field> captured, List<@Nullable Object> arguments) {
        ClassLoader loader = lambda.getClassLoader();
        MethodType made = MethodType.fromMethodDescriptorString(factory, loader);
        if (!made.returnType().isAssignableFrom(lambda)
                || !made.parameterList()
                        .equals(captured.stream().map(Field::getType).toList())) {
            return false;
        }
        MethodType takes = MethodType.fromMethodDescriptorString(signature.getDescriptor(), loader)
                .wrap();
        boolean fits = takes.parameterCount() == arguments.size();
        for (int i = 0; fits && i < arguments.size(); i++) {
            fits = arguments.get(i) == null || takes.parameterType(i).isInstance(arguments.get(i));
        }
        return fits;
    }
}
