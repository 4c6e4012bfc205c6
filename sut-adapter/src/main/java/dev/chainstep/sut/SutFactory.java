package dev.chainstep.sut;

/** Opens instances of a SUT. The runner closes each. */
public interface SutFactory<C> {
    Sut<C> open() throws Exception;

    /** Whether instances share nothing, so that several may run at once. */
    default boolean isolated() {
        return false;
    }

    /** How summaries and saved failures name its SUT; empty for the name of the SUT's class. It must hold no secret. */
    default String name() {
        return "";
    }

    default SutFactory<C> named(String name) {
        return described(this, isolated(), name);
    }

    /** Declares that a factory's instances share nothing. */
    static <C> SutFactory<C> ofIsolated(SutFactory<C> factory) {
        return described(factory, true, factory.name());
    }

    private static <C> SutFactory<C> described(SutFactory<C> factory, boolean isolated, String name) {
        return new SutFactory<>() {
            @Override
            public Sut<C> open() throws Exception {
                return factory.open();
            }

            @Override
            public boolean isolated() {
                return isolated;
            }

            @Override
            public String name() {
                return name;
            }
        };
    }
}
