package dev.chainstep.sut.evm.contracts.internal.abi;

/** An argument, a result, or a field of a struct or an event. One that has no name in the source is {@code argN}. */
public record Parameter(String name, AbiType type, boolean indexed) {}
