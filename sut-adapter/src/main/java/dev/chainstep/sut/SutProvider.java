package dev.chainstep.sut;

import dev.chainstep.model.Model;
import java.time.Duration;
import java.util.ServiceLoader;

/** Makes a SUT known to {@code --sut NAME} and {@code --sut NAME:ARGUMENT}. Found by {@link ServiceLoader}. */
public interface SutProvider {
    /**
     * What the command line asks for.
     *
     * @param argument what follows the colon, or nothing
     * @param parallel whether the user asked for several threads, and so vouches that instances share nothing
     */
    record Request(Model<?, ?> model, String argument, Duration stepTimeout, boolean parallel) {}

    String name();

    /** Whether it can stand in for this system. */
    default boolean serves(String system) {
        return true;
    }

    /** Its SUTs must take the config type of the request's model. */
    SutFactory<?> factory(Request request);
}
