package dev.chainstep.evm.internal.vm;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chainstep.evm.internal.code.Program;
import dev.chainstep.evm.internal.state.Account;
import dev.chainstep.evm.internal.state.State;
import dev.chainstep.evm.internal.word.Bytes;
import dev.chainstep.evm.internal.word.Word;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One message as it runs. */
public final class Frame {
    /** More would cost two million million gas. */
    private static final long MOST_MEMORY = 1 << 30;

    private static final int FIRST_STACK_SIZE = 48;

    public final Message message;
    public final Environment environment;
    public final State state;
    public final Account account;
    public final Memory memory;

    /** It is replaced as it grows. */
    public Word[] stack = new Word[FIRST_STACK_SIZE];

    /** The index of the top word. */
    public int top = -1;

    public long gas;
    public byte[] returnData = Bytes.NONE;

    /** The step of the program that began the present block, or a later one. */
    public int step;

    /** The message for whose end it waits, if any. */
    public @Nullable Message child;

    private @Nullable Consumer<Exit> onChildExit;

    /** Null until it ends. */
    public @Nullable Status status;

    public byte[] output = Bytes.NONE;

    /** The memory may have served a frame that has ended. */
    public Frame(Message message, Environment environment, Account account, Memory memory) {
        this.message = message;
        this.environment = environment;
        this.account = account;
        state = environment.state();
        this.memory = memory;
        memory.clear();
        gas = message.gas();
    }

    public Word pop() {
        return stack[top--];
    }

    /** An offset, a size or an amount of gas, for which anything above {@link Long#MAX_VALUE} is as good as that. */
    public long popClamped() {
        return pop().clamped();
    }

    public void push(Word word) {
        stack[++top] = word;
    }

    public void push(long unsigned) {
        push(Word.of(unsigned));
    }

    /** Makes the stack hold that many words. */
    public Word[] growStack(int height) {
        if (height > Program.STACK_LIMIT) {
            throw new Halt(Status.STACK_OVERFLOW);
        }
        stack = Arrays.copyOf(stack, Math.min(Program.STACK_LIMIT, 2 * height));
        return stack;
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
    }

    public void resume(Exit ofChild) {
        child = null;
        gas += ofChild.gasLeft();
        requireNonNull(onChildExit).accept(ofChild);
    }

    public void requireWritable() {
        if (message.isStatic()) {
            throw new Halt(Status.WRITE_IN_STATIC_CALL);
        }
    }
}
