package example;

import dev.chainstep.properties.update.UpdateSystem;
import org.junit.jupiter.api.Test;

class RegistryTest {
    @Test
    void theRegistryFollowsTheModel() {
        UpdateSystem.SUITE.withSut(RegistrySut::new).check();
    }
}
