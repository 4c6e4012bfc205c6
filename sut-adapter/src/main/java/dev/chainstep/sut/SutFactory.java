package dev.chainstep.sut;

/** Opens instances of a SUT. The runner closes each. */
public interface SutFactory<C> {
    Sut<C> open() throws Exception;

    /** Whether instances share nothing, so that several may run at once. */
    default boolean isolated() {
        return false;
    }

    /** Declares that a factory's instances share nothing. */
    static <C> SutFactory<C> ofIsolated(SutFactory<C> factory) {
        return new SutFactory<>() {
            @Override
            public Sut<C> open() throws Exception {
                return factory.open();
            }

            @Override
            public boolean isolated() {
                return true;
            }
        };
    }
}
