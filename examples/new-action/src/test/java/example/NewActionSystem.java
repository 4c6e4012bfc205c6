package example;

import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;

/** Puts this suite in the place of {@code update} on the command line. It is listed in META-INF/services. */
public final class NewActionSystem implements SystemProvider {
    @Override
    public Suite<?, ?> suite() {
        return NewActionTest.SUITE;
    }
}
