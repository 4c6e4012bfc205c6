package dev.chainstep.sut.evm.internal.node;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.process.Patience;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** JSON-RPC over HTTP. Whatever goes wrong here is the node's fault or the network's, so it gives no verdict. */
public final class Rpc {
    /** Keeps a request well under anvil's limit of 2 MB. */
    private static final int LONGEST_BATCH = 2000;

    private static final int LONGEST_REPLY = 4 * JsonText.MAX_CHARACTERS;
    private static final int LONGEST_SHOWN = 200;

    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private final URI endpoint;
    private final Duration timeout;
    private volatile boolean answered;

    public Rpc(URI endpoint, Duration timeout) {
        this.endpoint = endpoint;
        this.timeout = timeout;
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
                1,
                new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("chainstep-rpc")
                        .build());
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    /** Empty unless the text is an HTTP URL. */
    public static Optional<URI> endpoint(String text) {
        try {
            URI uri = new URI(text.strip());
            boolean isHttp = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            return Optional.of(uri).filter(same -> isHttp && uri.getHost() != null && uri.getPort() <= 0xffff);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    @CanIgnoreReturnValue
    Value ask(String method, Object... parameters) {
        return ask(RpcRequest.of(method, parameters));
    }

    Value ask(RpcRequest request) {
        return resultOf(request.method(), post(request.encode()));
    }

    /** Empty if the node answers with an error. */
    Optional<Value> attempt(String method, Object... parameters) {
        return Optional.ofNullable(
                fieldsOf(post(RpcRequest.of(method, parameters).encode())).get("result"));
    }

    /** Sends requests whose order does not matter: anvil runs those of a batch concurrently. */
    void tell(List<RpcRequest> requests) {
        for (List<RpcRequest> batch : Lists.partition(requests, LONGEST_BATCH)) {
            responsesTo(batch).forEach(response -> resultOf("a change of state", response));
        }
    }

    /** The results of one batch, in the order of its requests. */
    List<Value> askAll(List<RpcRequest> batch) {
        Map<Value, Value> byId = new HashMap<>();
        responsesTo(batch).forEach(response -> byId.put(fieldsOf(response).get("id"), response));
        return IntStream.range(0, batch.size())
                .mapToObj(id -> resultOf(batch.get(id).method(), byId.getOrDefault(Value.of(id), Value.Null.NULL)))
                .toList();
    }

    private List<Value> responsesTo(List<RpcRequest> batch) {
        Value responses = post(RpcRequest.encodeBatch(batch));
        if (!(responses instanceof Value.Items) || responses.asList().size() != batch.size()) {
            throw new NoVerdictException(this + " did not answer every request of a batch");
        }
        return responses.asList();
    }

    @CanIgnoreReturnValue
    private Value resultOf(String what, Value response) {
        Map<String, Value> fields = fieldsOf(response);
        Value result = fields.get("result");
        if (result == null) {
            String error = JsonText.write(fields.getOrDefault("error", response));
            throw new NoVerdictException(
                    this + " refused " + what + ": " + Ascii.truncate(error, LONGEST_SHOWN, "..."));
        }
        return result;
    }

    private Map<String, Value> fieldsOf(Value response) {
        if (!(response instanceof Fields)) {
            throw new NoVerdictException(this + " does not speak JSON-RPC");
        }
        return response.asObject();
    }

    private Value post(byte[] body) {
        try {
            Value response = RpcResponse.parse(exchange(body));
            answered = true;
            return response;
        } catch (IllegalArgumentException e) {
            throw new NoVerdictException(this + " does not speak JSON-RPC: " + e.getMessage(), e);
        } catch (SocketTimeoutException e) {
            throw new NoVerdictException(this + " gave no answer in " + timeout.toMillis() + " ms", e);
        } catch (IOException e) {
            String cause = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
            throw new NoVerdictException(
                    (answered ? "lost the connection to " : "cannot reach ") + this + ": " + cause, e);
        }
    }

    // The JDK's newer client hands each exchange between threads, which costs more than anvil's own work.
    private byte[] exchange(byte[] body) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) endpoint.toURL().openConnection(Proxy.NO_PROXY);
        // The socket's own timeout would count the time behind Ctrl-Z, so it is only the last resort.
        int millis = Ints.saturatedCast(Math.max(1, timeout.multipliedBy(10).toMillis()));
        connection.setConnectTimeout(millis);
        connection.setReadTimeout(millis);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        int status = statusOf(connection, body);
        if (status != HttpURLConnection.HTTP_OK) {
            connection.disconnect();
            throw new IOException("HTTP status " + status);
        }
        try (InputStream in = connection.getInputStream()) {
            return in.readNBytes(LONGEST_REPLY);
        }
    }

    private int statusOf(HttpURLConnection connection, byte[] body) throws IOException {
        Patience patience = new Patience(timeout);
        AtomicBoolean late = new AtomicBoolean();
        Runnable look = () -> {
            if (patience.hasRunOut()) {
                late.set(true);
                connection.disconnect();
            }
        };
        long slice = Patience.LOOK.toMillis();
        Future<?> looking = TIMER.scheduleWithFixedDelay(look, slice, slice, TimeUnit.MILLISECONDS);
        try {
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
            return connection.getResponseCode();
        } catch (IOException e) {
            throw late.get() ? new SocketTimeoutException() : e;
        } finally {
            looking.cancel(false);
        }
    }

    /** Leaves out the rest of the URL, where a provider's access key would be. */
    @Override
    public String toString() {
        return "the node at " + endpoint.getHost() + (endpoint.getPort() < 0 ? "" : ":" + endpoint.getPort());
    }
}
