package dev.chainstep.engine.internal.report;

import dev.chainstep.model.IdMap;
import dev.chainstep.properties.Lockstep;
import dev.chainstep.properties.RunOptions;
import java.nio.file.Path;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.state.ActionChain;

class ChainPageProperties {
    static final class NamesItsPage implements PerProperty.Lifecycle {
        @Override
        public void onSuccess() {
            throw new AssertionError("the property should have failed");
        }

        @Override
        public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
            ReportFilesTest.assertNamesAPageWithADimLamp(result.throwable().orElseThrow());
            return result.mapToSuccessful();
        }
    }

    @Provide
    Arbitrary<ActionChain<Lockstep<IdMap<String>>>> dim() {
        return Lamps.suite("dim").chains(RunOptions.defaults().withOut(Path.of("target", "chainstep-out")));
    }

    @Property(seed = "1")
    @PerProperty(NamesItsPage.class)
    void aFailedChainNamesItsPage(@ForAll("dim") ActionChain<Lockstep<IdMap<String>>> chain) {
        chain.run();
    }
}
