package dev.chainstep.sut.evm.contracts.internal.world;

import dev.chainstep.model.Operation;
import dev.chainstep.sut.evm.contracts.internal.chain.Deployment;
import dev.chainstep.sut.evm.contracts.internal.chain.Endpoint;
import dev.chainstep.sut.evm.contracts.internal.chain.Invocation;
import dev.chainstep.sut.evm.contracts.internal.chain.Testbed;
import org.jspecify.annotations.Nullable;

/** A state of the world, with the operation that led to it. */
public final class Situation {
    final Deployment deployment;
    final @Nullable Operation operation;
    final Testbed.Position position;
    final Testbed.@Nullable Position inReference;
    final Cast cast;

    // The last two functions that changed anything.
    final @Nullable Endpoint lastWriter;
    final @Nullable Endpoint earlierWriter;

    final Agenda seconds;
    final Agenda blocks;

    /** A trace ends at its first failure. */
    final boolean failed;

    /** Filled in only if the step is kept, since that means decoding all that it showed. */
    Memory memory;

    Situation(Deployment deployment, Testbed testbed, @Nullable Testbed reference) {
        this.deployment = deployment;
        operation = null;
        position = testbed.position();
        inReference = reference == null ? null : reference.position();
        cast = Cast.of(position.roster());
        seconds = new Agenda(testbed.timestamp());
        blocks = new Agenda(testbed.block());
        failed = false;
        memory = Memory.EMPTY;
        lastWriter = earlierWriter = null;
    }

    Situation(Situation before, Operation operation, Testbed testbed, @Nullable Testbed reference, boolean failed) {
        deployment = before.deployment;
        this.operation = operation;
        position = testbed.position();
        inReference = reference == null ? null : reference.position();
        cast = position.roster() == before.position.roster() ? before.cast : Cast.of(position.roster());
        boolean same = position.mark() == before.position.mark();
        seconds = same ? before.seconds : before.seconds.at(testbed.timestamp());
        blocks = same ? before.blocks : before.blocks.at(testbed.block());
        this.failed = failed;
        memory = before.memory;
        Endpoint writer = !same && operation instanceof Invocation call ? call.endpoint() : before.lastWriter;
        lastWriter = writer;
        earlierWriter = writer == before.lastWriter ? before.earlierWriter : before.lastWriter;
    }
}
