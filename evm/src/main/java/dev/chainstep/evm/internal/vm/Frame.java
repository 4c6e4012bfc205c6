package dev.chainstep.evm.internal.vm;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.code.Step;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One message as it runs. */
public final class Frame {
    /** More would cost two million million gas. */
    private static final long MOST_MEMORY = 1 << 30;

    public final Message message;
    public final Environment environment;
    public final State state;
    public final Account account;
    public final Memory memory;

    public long gas;
    public byte[] returnData = Bytes.NONE;

    /** The step with which it starts or goes on, or whose instruction pops and pushes. */
    public Step step;

    private int popped;

    /** The message for whose end it waits, if any. */
    public @Nullable Message child;

    private @Nullable Consumer<Exit> onChildExit;
    private Word[] saved = {};

    /** Null until it ends. */
    public @Nullable Status status;

    public byte[] output = Bytes.NONE;

    /** The memory may have served a frame that has ended. */
    public Frame(Message message, Environment environment, Account account, Memory memory, Step first) {
        this.message = message;
        this.environment = environment;
        this.account = account;
        state = environment.state();
        this.memory = memory;
        memory.clear();
        gas = message.gas();
        step = first;
    }

    public void begin(Step next) {
        step = next;
        popped = 0;
    }

    public Word pop() {
        return step.inputs[popped++].get();
    }

    /** An offset, a size or an amount of gas, for which anything above {@link Long#MAX_VALUE} is as good as that. */
    public long popClamped() {
        return pop().clamped();
    }

    public void push(Word word) {
        step.out.set(word);
    }

    public void push(long unsigned) {
        push(Word.of(unsigned));
    }

    public void charge(long cost) {
        if ((gas -= cost) < 0) {
            throw new Halt(Status.OUT_OF_GAS);
        }
    }

    /** Pays for memory to hold a range, and gives its offset. Its size is then known to be an int. */
    @CanIgnoreReturnValue
    public int reach(long offset, long size) {
        if (size == 0) {
            return 0;
        }
        if (offset > memory.size() - size) {
            expand(offset, size);
        }
        return (int) offset;
    }

    private void expand(long offset, long size) {
        if ((offset | size) >= 1L << 35) {
            throw new Halt(Status.OUT_OF_GAS);
        }
        long words = Bytes.words(offset + size);
        charge(Gas.ofMemory(words) - Gas.ofMemory(memory.size() / Word.BYTES));
        if (words * Word.BYTES > MOST_MEMORY) {
            throw new UnsupportedException("more than a gibibyte of memory");
        }
        memory.growTo((int) words * Word.BYTES);
    }

    /** Pops an offset and a size, and reads that range of memory. */
    public byte[] popBytes() {
        long offset = popClamped();
        long size = popClamped();
        return memory.read(reach(offset, size), (int) size);
    }

    /** Stops until a message has ended. Its unused gas comes back. */
    public void send(Message inner, Consumer<Exit> then) {
        child = inner;
        onChildExit = then;
        saved = new Word[step.live.length];
        for (int i = 0; i < saved.length; i++) {
            saved[i] = step.live[i].get();
        }
    }

    public void resume(Exit ofChild) {
        child = null;
        gas += ofChild.gasLeft();
        for (int i = 0; i < saved.length; i++) {
            step.live[i].set(saved[i]);
        }
        requireNonNull(onChildExit).accept(ofChild);
        step = requireNonNull(step.next);
    }

    public void requireWritable() {
        if (message.isStatic()) {
            throw new Halt(Status.WRITE_IN_STATIC_CALL);
        }
    }
}
