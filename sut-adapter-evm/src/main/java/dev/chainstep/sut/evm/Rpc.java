package dev.chainstep.sut.evm;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.model.Fields;
import dev.chainstep.model.Value;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.internal.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** JSON-RPC over HTTP. Whatever goes wrong here is the node's fault or the network's, so it gives no verdict. */
final class Rpc {
    /** Keeps a request well under anvil's limit of 2 MB. */
    private static final int LONGEST_BATCH = 2000;

    private static final int LONGEST_REPLY = 4 * JsonText.MAX_CHARACTERS;
    private static final int LONGEST_SHOWN = 200;

    private final URI endpoint;
    private final Duration timeout;
    private boolean answered;

    Rpc(URI endpoint, Duration timeout) {
        this.endpoint = endpoint;
        this.timeout = timeout;
    }

    @CanIgnoreReturnValue
    Value ask(String method, Object... parameters) {
        return resultOf(method, post(Request.of(method, parameters).encode()));
    }

    /** Empty if the node answers with an error. */
    Optional<Value> attempt(String method, Object... parameters) {
        return Optional.ofNullable(
                fieldsOf(post(Request.of(method, parameters).encode())).get("result"));
    }

    /** Sends requests whose order does not matter: anvil runs those of a batch concurrently. */
    void tell(List<Request> requests) {
        for (List<Request> batch : Lists.partition(requests, LONGEST_BATCH)) {
            Value responses = post(Request.encodeBatch(batch));
            if (!(responses instanceof Value.Items) || responses.asList().size() != batch.size()) {
                throw new NoVerdictException(this + " did not answer every request of a batch");
            }
            responses.asList().forEach(response -> resultOf("a change of state", response));
        }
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
            Value response = JsonText.parse(exchange(body));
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
        int millis = (int) Math.min(Integer.MAX_VALUE, Math.max(1, timeout.toMillis()));
        connection.setConnectTimeout(millis);
        connection.setReadTimeout(millis);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            out.write(body);
        }
        int status = connection.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK) {
            connection.disconnect();
            throw new IOException("HTTP status " + status);
        }
        try (InputStream in = connection.getInputStream()) {
            return in.readNBytes(LONGEST_REPLY);
        }
    }

    /** Leaves out the rest of the URL, where a provider's access key would be. */
    @Override
    public String toString() {
        return "the node at " + endpoint.getHost() + (endpoint.getPort() < 0 ? "" : ":" + endpoint.getPort());
    }
}
