package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.model.Operation;
import dev.chainstep.model.internal.schema.Described;
import dev.chainstep.model.internal.schema.Schema;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Party;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of a contract's function, as an operation.
 *
 * @param instance which contract of its kind, counted from 1 in the order of their creation
 * @param callback what mallory calls if she is called meanwhile
 * @param isRefused whether mallory reverts instead
 */
public record Invocation(
        Endpoint endpoint,
        int instance,
        Party from,
        BigInteger value,
        List<Object> arguments,
        @Nullable Invocation callback,
        boolean isRefused)
        implements Operation.Named, Described {
    @Override
    public String action() {
        return schema().name();
    }

    @Override
    public Schema.Product schema() {
        return endpoint.schema();
    }

    public Party to() {
        return Instance.nameOf(endpoint.contract(), instance);
    }

    public byte[] data(Party.Directory directory) {
        Member member = endpoint.member();
        // A call with no data at all would go to receive().
        return member.kind() == Member.Kind.FALLBACK ? Registrar.NO_FUNCTION : member.encode(arguments, directory);
    }

    public Invocation on(int other) {
        return new Invocation(endpoint, other, from, value, arguments, callback, isRefused);
    }

    public Invocation by(Party sender) {
        return new Invocation(endpoint, instance, sender, value, arguments, callback, isRefused);
    }

    public Invocation paying(BigInteger wei) {
        return new Invocation(endpoint, instance, from, wei, arguments, callback, isRefused);
    }

    public Invocation withArguments(List<Object> others) {
        return new Invocation(endpoint, instance, from, value, others, callback, isRefused);
    }

    public Invocation refused(boolean whether) {
        return whether == isRefused
                ? this
                : new Invocation(endpoint, instance, from, value, arguments, callback, whether);
    }

    public Invocation withCallback(@Nullable Invocation other) {
        return new Invocation(endpoint, instance, from, value, arguments, other, isRefused);
    }
}
