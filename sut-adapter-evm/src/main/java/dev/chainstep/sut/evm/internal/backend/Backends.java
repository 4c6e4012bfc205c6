package dev.chainstep.sut.evm.internal.backend;

import dev.chainstep.sut.evm.internal.node.Rpc;

/** Chooses the back end for a start. */
public final class Backends {
    private Backends() {}

    public static Evm embedded(Origin origin) {
        return ConfirmedEvm.ifAsked(new EmbeddedEvm(origin));
    }

    /** Embedded, unless the node runs by rules that only it knows. */
    public static Evm over(Rpc rpc) {
        return Origin.of(rpc).map(Backends::embedded).orElseGet(() -> NodeEvm.take(rpc));
    }
}
