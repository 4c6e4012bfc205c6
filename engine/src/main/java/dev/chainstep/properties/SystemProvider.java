package dev.chainstep.properties;

import java.util.ServiceLoader;

/** Makes a system known to the command line. Found by {@link ServiceLoader}, as the shipped systems are. */
public interface SystemProvider {
    Suite<?, ?> suite();

    /** The system's name. Overriding it spares every command that is about another system from building this suite. */
    default String name() {
        return suite().name();
    }
}
