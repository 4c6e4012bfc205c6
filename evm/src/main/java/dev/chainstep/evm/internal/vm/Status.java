package dev.chainstep.evm.internal.vm;

/** How a message ended.  */
public enum Status {
    SUCCESS,
    REVERT,
    /** The sender lacks the ether, so nothing ran. */
    INSUFFICIENT_BALANCE,
    OUT_OF_GAS,
    INVALID_OPCODE,
    BAD_JUMP,
    STACK_UNDERFLOW,
    STACK_OVERFLOW,
    WRITE_IN_STATIC_CALL,
    READ_PAST_RETURN_DATA,
    ADDRESS_COLLISION,
    CODE_TOO_LARGE,
    INVALID_CODE_PREFIX,
    INVALID_PRECOMPILE_INPUT;

    /** Whether it uses up the gas of its message. */
    public boolean isExceptionalHalt() {
        return this != SUCCESS && this != REVERT && this != INSUFFICIENT_BALANCE;
    }
}
