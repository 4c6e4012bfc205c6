package dev.chainstep.evm.internal.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One machine's programs, and the registers that all their frames share. A frame saves its own while it waits. */
public final class Programs {
    static final int STACK_LIMIT = 1024;

    /** Some 30 MB. Past that, code is translated anew. */
    private static final int MOST_KEPT = 500_000;

    private final List<Register> slots =
            Stream.generate(Register::new).limit(STACK_LIMIT).toList();
    private final List<Register> temporaries = new ArrayList<>();
    private final Map<Code, Program> plain = new HashMap<>();
    private final Map<Code, Program> probed = new HashMap<>();
    private long kept;

    /** The first step of the code. */
    public Step start(Code code, boolean withProbes) {
        if (kept > MOST_KEPT) {
            plain.clear();
            probed.clear();
            kept = 0;
        }
        Map<Code, Program> programs = withProbes ? probed : plain;
        Program program = programs.get(code);
        if (program == null) {
            program = new Program(this, code, withProbes);
            programs.put(code, program);
            keep(1 + code.size() / Long.SIZE);
        }
        return program.start;
    }

    /** Counts about as much memory as that many instructions take. */
    void keep(int instructions) {
        kept += instructions;
    }

    /** One for each height of the stack. */
    List<Register> slots() {
        return slots;
    }

    Register temporary(int index) {
        if (index == temporaries.size()) {
            temporaries.add(new Register());
        }
        return temporaries.get(index);
    }
}
