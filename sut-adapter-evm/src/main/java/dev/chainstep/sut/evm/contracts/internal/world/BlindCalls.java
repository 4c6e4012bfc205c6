package dev.chainstep.sut.evm.contracts.internal.world;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.chainstep.engine.internal.explore.SteeredDraw;
import dev.chainstep.model.Operation;
import dev.chainstep.properties.Draw;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Mine;
import dev.chainstep.sut.evm.contracts.internal.chain.Scope;
import dev.chainstep.sut.evm.contracts.internal.chain.Tally;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import dev.chainstep.sut.evm.contracts.internal.chain.Wait;
import dev.chainstep.sut.evm.contracts.internal.chain.Watch;
import java.util.List;
import java.util.function.Supplier;

/** Configs and steps for the plain walks that are mixed in with explored traces. They know only what set-up deploys. */
public final class BlindCalls {
    private static final int BITS_OF_A_WAIT = 22;
    private static final int CONFIGS_KEPT = 64;

    private final Scope scope;
    private final Deployer deployer;
    private final Calls calls;
    private final Supplier<Testbed> testbed;
    private final LoadingCache<Deployment, Cast> casts =
            CacheBuilder.newBuilder().maximumSize(CONFIGS_KEPT).build(CacheLoader.from(this::castAfter));

    public BlindCalls(Scope scope, Deployer deployer) {
        this.deployer = deployer;
        this.scope = scope;
        calls = deployer.calls.another();
        Tally unreported = new Tally(scope.project());
        testbed = Suppliers.memoize(
                () -> new Testbed(scope.project(), unreported, new Watch(scope.project(), unreported), false));
    }

    public Deployment config(Draw draw) {
        return deployer.draw(SteeredDraw.choicesOf(draw));
    }

    public synchronized Operation step(Deployment config, Draw draw) {
        Cast cast = casts.getUnchecked(config);
        List<Endpoint> there = (draw.oneIn(8) ? scope.endpoints() : calls.transactions)
                .stream()
                        .filter(each -> !cast.roster().of(each.contract()).isEmpty())
                        .toList();
        if (there.isEmpty() || draw.oneIn(8)) {
            int length = 1 + draw.below(1 << draw.below(BITS_OF_A_WAIT));
            return draw.oneIn(2) ? new Wait(length) : new Mine(length);
        }
        return new Drawing(calls, SteeredDraw.choicesOf(draw), cast, Memory.EMPTY).call(draw.oneOf(there));
    }

    private Cast castAfter(Deployment config) {
        testbed.get().start(config);
        return Cast.of(testbed.get().roster());
    }
}
