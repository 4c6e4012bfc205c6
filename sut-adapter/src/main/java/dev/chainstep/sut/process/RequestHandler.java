package dev.chainstep.sut.process;

import static com.google.common.base.Preconditions.checkArgument;

import dev.chainstep.model.Model;
import dev.chainstep.model.Operation;
import dev.chainstep.model.Value;
import dev.chainstep.sut.DeclinedException;
import dev.chainstep.sut.NoVerdictException;
import dev.chainstep.sut.Reply;
import dev.chainstep.sut.Sut;
import dev.chainstep.sut.SutFailure;
import dev.chainstep.sut.internal.json.JsonText;
import dev.chainstep.sut.internal.json.LineFields;
import dev.chainstep.sut.internal.json.OperationForm;
import dev.chainstep.sut.internal.json.TraceHeader;
import java.util.List;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;

/** Turns each request of the process protocol into calls on a SUT, and those into its reply. */
final class RequestHandler<C extends Record> {
    private static final List<String> FIELDS = List.of("do", "observe");

    private final Model<C, ?> model;
    private final Sut<C> sut;
    private final OperationForm operations;
    private final OperationForm blocks;
    private boolean started;

    RequestHandler(Model<C, ?> model, Sut<C> sut) {
        this.model = model;
        this.sut = sut;
        operations = new OperationForm(model);
        blocks = OperationForm.ofBlocks(model);
    }

    Value answer(byte[] line) {
        Callable<Value> call;
        try {
            call = interpret(JsonText.parse(line));
        } catch (IllegalArgumentException e) {
            return Replies.error("bad request: " + e.getMessage());
        }
        try {
            return call.call();
        } catch (DeclinedException e) {
            return Replies.declined(String.valueOf(e.getMessage()));
        } catch (SutFailure e) {
            return Replies.error(String.valueOf(e.getMessage()));
        } catch (NoVerdictException e) {
            throw e;
        } catch (Exception | AssertionError | StackOverflowError e) {
            LoggerFactory.getLogger(ProtocolServer.class).warn("The SUT threw", e);
            return Replies.error(e.toString());
        }
    }

    /** Reading is kept apart from acting, so that the SUT's own exceptions are not taken for bad requests. */
    private Callable<Value> interpret(Value request) {
        if (TraceHeader.isHeader(request)) {
            return () -> start(request);
        }
        LineFields fields = new LineFields(request, FIELDS);
        checkArgument(started, "no trace has been started; send a header first");
        if (Boolean.TRUE.equals(fields.optional("observe", Value::asBoolean))) {
            return () -> Replies.observed(sut.observe());
        }
        Operation operation =
                fields.required("do", (sut.support().follows() == null ? operations : blocks)::readRequest);
        return () -> perform(operation);
    }

    private Value start(Value request) throws Exception {
        started = false;
        C config;
        try {
            TraceHeader header = TraceHeader.read(request);
            checkArgument(
                    header.system().equals(model.name()), "this SUT is for %s, not %s", model.name(), header.system());
            config = header.config(model);
        } catch (IllegalArgumentException e) {
            return Replies.declined(String.valueOf(e.getMessage()));
        }
        sut.start(config);
        started = true;
        return Replies.started(new Replies.Started(sut.observe(), sut.support()), model);
    }

    private Value perform(Operation operation) throws Exception {
        Reply reply = sut.perform(operation);
        return Replies.step(reply.changes() == null && reply.state() == null ? reply.withState(sut.observe()) : reply);
    }
}
