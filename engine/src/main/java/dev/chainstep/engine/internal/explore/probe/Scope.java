package dev.chainstep.engine.internal.explore.probe;

import dev.chainstep.model.Model;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which classes belong to a model: those of its authors, and not the libraries that it calls. */
final class Scope {
    /** The start of a package's name that says whose it is: {@code com.example}, or {@code example}. */
    private static final Pattern AUTHOR = Pattern.compile("(?:[^.]{1,3}\\.)?[^.]*");

    private static final Pattern GENERIC =
            Pattern.compile("dev\\.chainstep\\.(?:model\\.(?:[A-Z]|internal\\.)|properties\\.NewOperationAction)");

    private Scope() {}

    /** Whether it is one of Chainstep's own wrappers round a user's rules, which are copied without probes. */
    static boolean isCarrier(Class<?> type) {
        return isGeneric(type) && Model.class.isAssignableFrom(type);
    }

    /** The engine's own models, such as the tree of blocks, guide the search, but their lines are not the user's. */
    static boolean isEngine(Class<?> type) {
        return type.getName().startsWith("dev.chainstep.engine.")
                && type.getProtectionDomain() == Scope.class.getProtectionDomain();
    }

    /** Whether a call from one class into another goes on in the other's copy. */
    static boolean follows(Class<?> caller, Class<?> callee) {
        if (isGeneric(callee)) {
            return isCarrier(callee);
        } else if (Model.class.isAssignableFrom(callee)) {
            return true;
        }
        return !callee.getModule().isNamed()
                && (isCarrier(caller) ? !isLibrary(callee) : authorOf(caller).equals(authorOf(callee)));
    }

    /** Whether a call of a member of this type has to be linked by {@link Linker}. */
    static boolean mayLeadToCopy(Class<?> caller, Class<?> type) {
        return follows(caller, type)
                || type == Model.class
                || type.getNestHost() == caller.getNestHost()
                || type.getPackageName().equals("java.util.function")
                || type.getName().startsWith("kotlin.jvm.functions.")
                || (isCarrier(caller) && isGeneric(type));
    }

    private static boolean isGeneric(Class<?> type) {
        return GENERIC.matcher(type.getName()).lookingAt();
    }

    private static boolean isLibrary(Class<?> type) {
        return Set.of("com.google", "io.vavr").contains(authorOf(type));
    }

    private static String authorOf(Class<?> type) {
        Matcher author = AUTHOR.matcher(type.getPackageName());
        return author.lookingAt() ? author.group() : "";
    }
}
