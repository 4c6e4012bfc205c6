package dev.chainstep.sut.evm.internal.node;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.state.Place;
import dev.chainstep.evm.internal.word.Word;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node that has proved to be anvil, held for one run and given back as it was found, even on Ctrl-C. Every request
 * that changes a node goes through here.
 */
public final class Anvil implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Anvil.class);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);

    private final Rpc rpc;

    private final Thread onExit = new Thread(this::giveBackSoon, "chainstep-anvil");
    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable String asFound;

    private Anvil(Rpc rpc) {
        this.rpc = rpc;
    }

    public static Anvil take(Rpc rpc) {
        requireAnvil(rpc);
        // The reader's code also marks the node as taken: two runs on one node would see each other's steps as bugs.
        if (!rpc.ask("eth_getCode", Reader.ADDRESS.toAddressString(), "latest")
                .asText()
                .equals("0x")) {
            throw new NoVerdictException(rpc + " is in use by another run, or by one that was killed; "
                    + "wait for it, or restart the node and deploy again");
        }
        Anvil node = new Anvil(rpc);
        try {
            node.prepare();
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
        return node;
    }

    private static void requireAnvil(Rpc rpc) {
        boolean proved = rpc.attempt("anvil_metadata")
                .filter(Fields.class::isInstance)
                .map(metadata -> metadata.asObject().get("clientVersion"))
                .filter(version -> version.toString().startsWith("anvil/"))
                .isPresent();
        if (!proved) {
            throw new NoVerdictException(rpc + " is not a development chain: it does not answer anvil_metadata as "
                    + "anvil does. Nothing was sent to it but that question");
        }
    }

    private synchronized void prepare() {
        Runtime.getRuntime().addShutdownHook(onExit);
        asFound = rpc.ask("evm_snapshot").asText();
        rpc.ask("anvil_setCode", Reader.ADDRESS.toAddressString(), Reader.CODE);
    }

    /** What the node holds at a place in an account. */
    public Object read(Place place) {
        String address = place.address().toAddressString();
        return Wire.understanding(() -> switch (place.kind()) {
            case NONCE ->
                Wire.word(ask("eth_getTransactionCount", address, "latest")).w0();
            case BALANCE -> Wire.word(ask("eth_getBalance", address, "latest"));
            case CODE -> Code.of(Wire.bytes(ask("eth_getCode", address, "latest")));
            default ->
                Wire.word(ask("eth_getStorageAt", address, Wire.hex(place.key().toBytes()), "latest"));
        });
    }

    public synchronized void write(Map<Place, Object> values) {
        requireHeld();
        rpc.tell(values.entrySet().stream()
                .map(entry -> setter(entry.getKey(), entry.getValue()))
                .toList());
    }

    private static RpcRequest setter(Place place, Object value) {
        String address = place.address().toAddressString();
        return switch (place.kind()) {
            case NONCE ->
                RpcRequest.of("anvil_setNonce", address, Word.of((Long) value).toString());
            case BALANCE -> RpcRequest.of("anvil_setBalance", address, value.toString());
            case CODE -> RpcRequest.of("anvil_setCode", address, value.toString());
            default ->
                RpcRequest.of(
                        "anvil_setStorageAt",
                        address,
                        Wire.hex(place.key().toBytes()),
                        Wire.hex(((Word) value).toBytes()));
        };
    }

    /** For requests that change nothing. */
    public synchronized Value ask(String method, Object... parameters) {
        requireHeld();
        return rpc.ask(method, parameters);
    }

    public synchronized Optional<Value> attempt(String method, Object... parameters) {
        requireHeld();
        return rpc.attempt(method, parameters);
    }

    private void requireHeld() {
        if (asFound == null) {
            throw new NoVerdictException("the run has given back " + rpc);
        }
    }

    private void revertTo(String snapshot) {
        if (!rpc.ask("evm_revert", snapshot).equals(Value.of(true))) {
            throw new NoVerdictException(rpc + " has lost its snapshot: something else has reset or reverted it");
        }
    }

    /** An interrupted run needs the node a moment longer, to finish its trace and report. */
    private void giveBackSoon() {
        if (!Uninterruptibles.awaitUninterruptibly(closed, TIME_TO_STOP)) {
            giveBack();
        }
    }

    private synchronized void giveBack() {
        String snapshot = asFound;
        asFound = null;

        try {
            if (snapshot != null) {
                revertTo(snapshot);
            }
        } catch (NoVerdictException e) {
            LOG.warn("cannot restore the node: {}", e.getMessage());
        }
    }

    @Override
    public void close() {
        giveBack();
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException exiting) {
            // The hook finds nothing left to do.
        }
    }

    @Override
    public String toString() {
        return rpc.toString();
    }
}
