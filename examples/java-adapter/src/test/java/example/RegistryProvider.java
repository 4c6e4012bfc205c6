package example;

import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutProvider;

/** Makes the adapter known to {@code --sut registry}. It is listed in META-INF/services. */
public final class RegistryProvider implements SutProvider {
    @Override
    public String name() {
        return "registry";
    }

    @Override
    public boolean serves(String system) {
        return system.equals("update");
    }

    @Override
    public SutFactory<?> factory(Request request) {
        return SutFactory.ofIsolated(RegistrySut::new);
    }
}
