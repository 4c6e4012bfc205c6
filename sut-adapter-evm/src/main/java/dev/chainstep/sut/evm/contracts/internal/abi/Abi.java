package dev.chainstep.sut.evm.contracts.internal.abi;

import java.util.Arrays;
import java.util.List;

/** A contract's functions, events and errors. */
public record Abi(List<Member> members) {
    private static final Member NO_CONSTRUCTOR = new Member(
            Member.Kind.CONSTRUCTOR, "constructor", AbiType.Struct.EMPTY, AbiType.Struct.EMPTY, false, false);

    public List<Member> of(Member.Kind... kinds) {
        return members.stream()
                .filter(member -> Arrays.asList(kinds).contains(member.kind()))
                .toList();
    }

    public Member constructor() {
        return of(Member.Kind.CONSTRUCTOR).stream().findFirst().orElse(NO_CONSTRUCTOR);
    }

    /** A function's name, or its signature if it shares the name with another. */
    public String nameOf(Member function) {
        boolean overloaded = of(Member.Kind.FUNCTION).stream()
                .anyMatch(other -> other != function && other.name().equals(function.name()));
        return overloaded ? function.signature() : function.name();
    }
}
