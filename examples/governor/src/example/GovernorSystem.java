package example;

import dev.chainstep.properties.Suite;
import dev.chainstep.properties.SystemProvider;
import dev.chainstep.sut.evm.contracts.Contracts;
import java.nio.file.Path;

/** Makes the model known to the command line. In JUnit, call {@code check()} on the same suite. */
public final class GovernorSystem implements SystemProvider {
    @Override
    public Suite<?, ?> suite() {
        Contracts contracts = Contracts.of(Path.of(System.getenv("GOVERNOR_BUILD")), "Dao");
        return Suite.of(Dao.MODEL).withSut(contracts.sut(DaoAdapter::new));
    }
}
