package dev.chainstep.evm.internal;

import dev.chainstep.evm.internal.code.Code;
import dev.chainstep.evm.internal.code.Opcode;
import dev.chainstep.evm.internal.code.Programs;
import dev.chainstep.evm.internal.crypto.Keccak;
import dev.chainstep.evm.internal.instructions.Calls;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.BlockField;
import dev.chainstep.evm.internal.state.Mark;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.state.Substate;
import dev.chainstep.evm.internal.vm.Environment;
import dev.chainstep.evm.internal.vm.Exit;
import dev.chainstep.evm.internal.vm.Fork;
import dev.chainstep.evm.internal.vm.Memory;
import dev.chainstep.evm.internal.vm.Message;
import dev.chainstep.evm.internal.vm.Status;
import dev.chainstep.evm.internal.vm.Tracer;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs transactions on a state, in one thread. If one throws, as with {@link UnsupportedException}, the state is as it
 * was before.
 */
public final class Machine {
    private static final int MOST_REFUNDED_PART = 5;

    private final State state;
    private final Fork fork;
    private final List<Memory> memories = new ArrayList<>();
    private final Programs programs = new Programs();
    private final Keccak keccak = new Keccak();

    public Machine(State state, Fork fork) {
        this.state = state;
        this.fork = fork;
    }

    /**
     * Runs a request as a tester wants it: gas is counted but free, any account can send, and the sender's nonce moves
     * only when it creates. A request that fails changes nothing.
     */
    public Receipt send(Request request, @Nullable Tracer tracer) {
        Transaction transaction = Transaction.free(request);
        Transaction.Cost cost = transaction.cost(fork);
        Mark before = state.mark();
        boolean keep = false;
        try {
            Substate substate = state.begin();
            Word target = targetOf(request);
            if (!request.value().isZero() && state.balance(request.from()).isBelow(request.value())) {
                return new Receipt(Status.INSUFFICIENT_BALANCE, Bytes.NONE, 0, List.of(), target);
            } else if (request.gas() < cost.least()) {
                return new Receipt(Status.OUT_OF_GAS, Bytes.NONE, request.gas(), List.of(), target);
            } else if (transaction.hasTooMuchInitCode()) {
                return new Receipt(Status.CODE_TOO_LARGE, Bytes.NONE, request.gas(), List.of(), target);
            } else if (request.to() == null) {
                state.incrementNonce(state.account(request.from()));
            }
            Receipt receipt = execute(transaction, cost, target, Word.ZERO, substate, tracer);
            substate.end();
            keep = receipt.ok();
            return receipt;
        } finally {
            if (!keep) {
                state.restore(before);
            }
        }
    }

    /** Runs a transaction that has no {@link Transaction#flaw} as a network does, with its fees. */
    public Receipt process(Transaction transaction) {
        Mark before = state.mark();
        try {
            return payAndExecute(transaction);
        } catch (RuntimeException e) {
            state.restore(before);
            throw e;
        }
    }

    private Receipt payAndExecute(Transaction transaction) {
        Substate substate = state.begin();
        Request request = transaction.request();
        Account sender = state.account(request.from());
        Word target = targetOf(request);
        Word baseFee = state.get(BlockField.BASE_FEE);
        Word price =
                Word.of(transaction.maxFee().min(transaction.maxPriorityFee().add(baseFee.toBigInteger())));
        state.incrementNonce(sender);
        state.debit(sender, price.times(Word.of(request.gas())));
        Blobs blobs = transaction.blobs();
        if (blobs != null) {
            state.debit(
                    sender,
                    Word.of(blobs.costAt(state.get(BlockField.BLOB_BASE_FEE).toBigInteger())));
        }
        for (Transaction.Access access : transaction.accessList()) {
            Account account = state.account(access.address());
            substate.warm(account);
            access.keys().forEach(key -> substate.warm(state.slot(account, key)));
        }
        if (transaction.authorizations() != null) {
            transaction.authorizations().forEach(authorization -> authorization.apply(state, substate));
        }
        Receipt receipt = execute(transaction, transaction.cost(fork), target, price, substate, null);
        state.credit(sender, price.times(Word.of(request.gas() - receipt.gasUsed())));
        state.credit(
                state.account(state.get(BlockField.COINBASE)),
                price.minus(baseFee).times(Word.of(receipt.gasUsed())));
        substate.end();
        return receipt;
    }

    private Word targetOf(Request request) {
        Word to = request.to();
        return to != null ? to : Calls.createdAddress(request.from(), state.get(state.account(request.from()).nonce));
    }

    private Receipt execute(
            Transaction transaction,
            Transaction.Cost cost,
            Word target,
            Word price,
            Substate substate,
            @Nullable Tracer tracer) {
        Request request = transaction.request();
        substate.warm(state.account(request.from()));
        substate.warm(state.account(target));
        boolean creates = request.to() == null;
        Message message = new Message(
                creates ? Opcode.CREATE : Opcode.CALL,
                request.from(),
                target,
                target,
                creates ? Code.of(request.data()) : codeToRun(target, substate),
                request.value(),
                creates ? Bytes.NONE : request.data(),
                request.gas() - cost.intrinsic(),
                0,
                false);
        List<Word> blobHashes =
                transaction.blobs() == null ? List.of() : transaction.blobs().hashes();
        Environment environment = new Environment(
                fork, state, substate, request.from(), price, blobHashes, request.codeLimit(), keccak, tracer);
        Exit exit = new Messages(environment, memories, programs).process(message);
        long spent = request.gas() - exit.gasLeft();
        long used = Math.max(spent - Math.min(substate.refund(), spent / MOST_REFUNDED_PART), cost.floor());
        return new Receipt(exit.status(), exit.output(), used, substate.logs(), target);
    }

    private Code codeToRun(Word target, Substate substate) {
        Code code = state.code(target);
        Word delegate = fork.isAtLeast(Fork.PRAGUE) ? code.delegate() : null;
        if (delegate == null) {
            return code;
        }
        substate.warm(state.account(delegate));
        return state.code(delegate);
    }
}
