package dev.chainstep.sut.process;

import com.google.auto.service.AutoService;
import dev.chainstep.sut.SutFactory;
import dev.chainstep.sut.SutProvider;

/** {@code --sut exec:COMMAND}. */
@AutoService(SutProvider.class)
public final class ExecProvider implements SutProvider {
    @Override
    public String name() {
        return "exec";
    }

    @Override
    public SutFactory<?> factory(Request request) {
        SutFactory<?> factory = ProcessSut.factory(request.model(), request.argument(), request.stepTimeout());
        // Two processes may share a port or a folder, unless the user says that they do not.
        return request.parallel() ? SutFactory.ofIsolated(factory) : factory;
    }
}
