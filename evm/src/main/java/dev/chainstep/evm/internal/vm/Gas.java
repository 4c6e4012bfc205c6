package dev.chainstep.evm.internal.vm;

/** The prices that depend on an instruction's operands or on the state. The fixed ones are in the table of opcodes. */
public final class Gas {
    public static final long WARM_ACCESS = 100;
    public static final long COLD_ACCOUNT_ACCESS = 2600;
    public static final long COLD_SLOAD = 2100;
    public static final long STORAGE_SET = 20_000;
    public static final long STORAGE_UPDATE = 5000 - COLD_SLOAD;
    public static final long STORAGE_CLEAR_REFUND = 4800;
    public static final long EXPONENT_BYTE = 50;
    public static final long KECCAK_WORD = 6;
    public static final long COPY_WORD = 3;
    public static final long LOG_TOPIC = 375;
    public static final long LOG_BYTE = 8;
    public static final long INIT_CODE_WORD = 2;
    public static final long CODE_DEPOSIT_BYTE = 200;
    public static final long NEW_ACCOUNT = 25_000;
    public static final long CALL_VALUE = 9000;
    public static final long CALL_STIPEND = 2300;

    private Gas() {}

    /** For all of a memory of at most 2^31 words. */
    static long ofMemory(long words) {
        return 3 * words + words * words / 512;
    }

    /** The most that a frame can pass on, by EIP-150. */
    public static long allButOne64th(long gas) {
        return gas - gas / 64;
    }
}
