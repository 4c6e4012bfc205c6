package example;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.chainstep.model.update.rules.UpdateState;
import dev.chainstep.properties.Lockstep;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class JqwikTest {
    @Property(tries = 100)
    void ourNodeFollowsTheModel(@ForAll("chains") ActionChain<Lockstep<UpdateState>> chain) {
        chain.withInvariant(lockstep -> assertTrue(lockstep.time() >= 0)).run();
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<UpdateState>>> chains() {
        return NewActionTest.SUITE.chains();
    }
}
