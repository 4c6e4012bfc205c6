package dev.chainstep.sut.evm.contracts.internal.chain;

import dev.chainstep.model.internal.schema.Described;
import dev.chainstep.model.internal.schema.Schema;
import java.math.BigInteger;
import java.util.List;

/** The config of a trace: the constructor's arguments, and the ether that it gets. */
public record Deployment(Schema.Product schema, List<Object> arguments, BigInteger value) implements Described {}
