package dev.chainstep.model.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.chainstep.model.internal.Records.Component;
import dev.chainstep.model.internal.Records.Layout;
import io.vavr.control.Try;
import java.lang.annotation.Annotation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kotlin.metadata.Attributes;
import kotlin.metadata.ClassKind;
import kotlin.metadata.KmClass;
import kotlin.metadata.KmClassifier;
import kotlin.metadata.KmValueParameter;
import kotlin.metadata.jvm.JvmMetadataUtil;
import kotlin.metadata.jvm.KotlinClassMetadata;
import org.jspecify.annotations.Nullable;

/** What Kotlin's compiler says of a class. The JVM alone cannot see null safety, nor a value class in a field. */
final class KotlinClass {
    private static final Set<String> UNSIGNED = Set.of("kotlin.UByte", "kotlin.UShort", "kotlin.UInt", "kotlin.ULong");

    private final Class<?> type;
    private final KmClass declared;

    KotlinClass(Class<?> type) {
        this.type = type;
        // The annotation may be of another copy of Kotlin's library than ours.
        Annotation found = Records.kotlinMetadataOf(type).orElseThrow();
        KotlinClassMetadata metadata = KotlinClassMetadata.readLenient(JvmMetadataUtil.Metadata(
                (Integer) element(found, "k"),
                (int[]) element(found, "mv"),
                (String[]) element(found, "d1"),
                (String[]) element(found, "d2"),
                null,
                null,
                (Integer) element(found, "xi")));
        declared = metadata instanceof KotlinClassMetadata.Class named ? named.getKmClass() : new KmClass();
    }

    boolean isRecord() {
        return Attributes.isData(declared)
                || Attributes.isValue(declared)
                || Attributes.getKind(declared) == ClassKind.OBJECT;
    }

    List<Class<?>> cases() {
        return List.copyOf(Lists.<String, Class<?>>transform(declared.getSealedSubclasses(), this::load));
    }

    Layout layout() {
        if (Attributes.getKind(declared) == ClassKind.OBJECT) {
            Field instance = field("INSTANCE");
            return new Layout(List.of(), none -> instance.get(null), false);
        }
        List<KmValueParameter> parameters = declared.getConstructors().stream()
                .filter(each -> !Attributes.isSecondary(each))
                .findFirst()
                .orElseThrow()
                .getValueParameters();
        List<Field> fields =
                parameters.stream().map(each -> field(each.getName())).toList();
        Class<?>[] types = fields.stream().map(Field::getType).toArray(Class<?>[]::new);
        Executable maker = Attributes.isValue(declared) ? method(type, "constructor-impl", types) : constructor(types);
        List<Component> components = new ArrayList<>();
        List<@Nullable Method> unboxers = new ArrayList<>();
        for (int i = 0; i < types.length; i++) {
            Field field = fields.get(i);
            Class<?> inlined = inlinedClass(parameters.get(i), field);
            Method boxer = inlined == null ? null : method(inlined, "box-impl", field.getType());
            unboxers.add(inlined == null ? null : method(inlined, "unbox-impl"));
            boolean nullable = Attributes.isNullable(parameters.get(i).getType());
            components.add(new Component(
                    field.getName(),
                    inlined == null ? field.getGenericType() : inlined,
                    nullable,
                    maker.getParameters()[i],
                    record -> boxer == null || (nullable && field.get(record) == null)
                            ? field.get(record)
                            : boxer.invoke(null, field.get(record))));
        }
        Method ownBoxer = maker instanceof Method ? method(type, "box-impl", types) : null;
        Layout layout = new Layout(
                components,
                values -> {
                    Object[] arguments = Arrays.copyOf(values, maker.getParameterCount());
                    for (int i = 0; i < values.length; i++) {
                        Method unboxer = unboxers.get(i);
                        arguments[i] = unboxer == null || values[i] == null ? values[i] : unboxer.invoke(values[i]);
                    }
                    return ownBoxer == null
                            ? ((Constructor<?>) maker).newInstance(arguments)
                            : ownBoxer.invoke(null, ((Method) maker).invoke(null, arguments));
                },
                ownBoxer != null);
        return UNSIGNED.contains(type.getName()) ? unsigned(layout, types[0]) : layout;
    }

    /** Its field is a signed number of the same bits. */
    private Layout unsigned(Layout signed, Class<?> bits) {
        Method narrow = method(Number.class, bits.getName() + "Value");
        Component only = signed.components().get(0);
        return new Layout(
                List.of(new Component(
                        only.name(),
                        BigInteger.class,
                        false,
                        only.annotations(),
                        number -> new BigInteger(number.toString()))),
                values -> {
                    Object made = signed.maker().call(new Object[] {narrow.invoke(values[0])});
                    checkArgument(
                            made.toString().equals(values[0].toString()),
                            "%s is no %s",
                            values[0],
                            type.getSimpleName());
                    return made;
                },
                true);
    }

    /** The value class of a parameter, if its field holds only what that wraps. */
    private @Nullable Class<?> inlinedClass(KmValueParameter parameter, Field field) {
        // The likes of kotlin/Int have no class.
        Class<?> named = parameter.getType().getClassifier() instanceof KmClassifier.Class classifier
                ? Try.of(() -> load(classifier.getName())).getOrNull()
                : null;
        return named != null && named != field.getType() && Records.isRecord(named) ? named : null;
    }

    /** One that takes a value class has a twin with a marker at its end, which bears the annotations. */
    private Constructor<?> constructor(Class<?>[] types) {
        return accessible(Stream.of(type.getDeclaredConstructors())
                .filter(each -> each.isSynthetic()
                        && each.getParameterCount() == types.length + 1
                        && Arrays.equals(Arrays.copyOf(each.getParameterTypes(), types.length), types))
                .findFirst()
                .orElseGet(
                        () -> Try.of(() -> type.getDeclaredConstructor(types)).get()));
    }

    private Class<?> load(String name) {
        return Try.of(() -> Class.forName(
                        JvmMetadataUtil.toJvmInternalName(name).replace('/', '.'), false, type.getClassLoader()))
                .get();
    }

    private Field field(String name) {
        return accessible(Try.of(() -> type.getDeclaredField(name)).get());
    }

    private static Method method(Class<?> owner, String name, Class<?>... parameters) {
        return accessible(
                Try.of(() -> owner.getDeclaredMethod(name, parameters)).get());
    }

    private static <T extends AccessibleObject> T accessible(T member) {
        member.setAccessible(true);
        return member;
    }

    private static Object element(Annotation annotation, String name) {
        return Try.of(() -> annotation.annotationType().getMethod(name).invoke(annotation))
                .get();
    }
}
