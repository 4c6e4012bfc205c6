package dev.chainstep.properties.quorum;

import static dev.chainstep.properties.quorum.Scripts.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chainstep.model.Outcome;
import dev.chainstep.model.quorum.QuorumOperation.Tick;
import dev.chainstep.properties.Lockstep;
import java.util.List;
import org.junit.jupiter.api.Test;

class EjectionCooldownTest {
    @Test
    void anEjectedOperatorWaitsAndOneThatLeftDoesNot() {
        Lockstep<?> lockstep = EjectionCooldown.suite().withoutModelComparison().start(CONFIG);
        List.of(
                        quorum(2, 0),
                        register(0, 0),
                        register(1, 0),
                        eject(0, 0),
                        deregister(1, 0),
                        new Tick(EjectionCooldown.BLOCKS))
                .forEach(lockstep::perform);

        assertThat(lockstep.perform(register(1, 0))).isEqualTo(Outcome.OK);
        assertThat(lockstep.perform(register(0, 0)).name()).isEqualTo("cooldown");
    }

    @Test
    void aNodeWithoutTheCooldownIsCaught() {
        assertThat(EjectionCooldown.suite().run(seeded(100)).findings())
                .singleElement()
                .matches(finding -> finding.length() <= 4 && finding.text().contains("cooldown"));
    }
}
