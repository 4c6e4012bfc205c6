package dev.chainstep.sut.evm.contracts.internal.build;

import dev.chainstep.sut.evm.contracts.internal.abi.Abi;
import dev.chainstep.sut.evm.contracts.internal.abi.AbiType;
import dev.chainstep.sut.evm.contracts.internal.abi.Member;
import dev.chainstep.sut.evm.contracts.internal.abi.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the JSON form of an ABI. */
final class AbiReader {
    private AbiReader() {}

    static Abi read(Node abi) {
        return new Abi(
                abi.items().stream().flatMap(entry -> member(entry).stream()).toList());
    }

    private static Optional<Member> member(Node entry) {
        String type = entry.has("type") ? entry.text("type") : "function";
        String mutability = entry.text("stateMutability");
        try {
            return Optional.of(new Member(
                    Member.Kind.valueOf(type.toUpperCase(Locale.ROOT)),
                    entry.has("name") ? entry.text("name") : type,
                    parameters(entry.at("inputs")),
                    parameters(entry.at("outputs")),
                    mutability.equals("payable") || isTrue(entry, "payable"),
                    mutability.equals("view") || mutability.equals("pure") || isTrue(entry, "constant")));
        } catch (IllegalArgumentException e) {
            // Only a library's functions take what the ABI cannot say, such as a storage pointer, and none is called.
            return Optional.empty();
        }
    }

    private static AbiType.Struct parameters(Node list) {
        List<Parameter> parameters = new ArrayList<>();
        for (Node each : list.items()) {
            String name = each.text("name");
            boolean usable = !name.isEmpty()
                    && parameters.stream().noneMatch(other -> other.name().equals(name));
            parameters.add(new Parameter(
                    usable ? name : "arg" + parameters.size(),
                    AbiType.parse(each.text("type"), each.text("internalType"), parameters(each.at("components"))),
                    isTrue(each, "indexed")));
        }
        return new AbiType.Struct(parameters);
    }

    private static boolean isTrue(Node node, String field) {
        return node.text(field).equals("true");
    }
}
