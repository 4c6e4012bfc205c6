package dev.chainstep.sut.evm.quorum;

import com.google.auto.service.AutoService;
import dev.chainstep.evm.internal.Request;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutProvider;

/** {@code --sut evm:FILE}. Every run loads this class, so it touches nothing else until it is chosen. */
@AutoService(SutProvider.class)
public final class EvmProvider implements SutProvider {
    @Override
    public String name() {
        return "evm";
    }

    @Override
    public boolean serves(String system) {
        return system.equals("quorum");
    }

    @Override
    public SutFactory<?> factory(Request request) {
        return QuorumContracts.factory(DeploymentFile.read(request.argument()), request.stepTimeout());
    }
}
